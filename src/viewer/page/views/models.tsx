import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { GraphModel } from "../../../api/recall/browse/models.ts";
import { unique } from "../../../platform/lists.ts";
import { BOX, layOut, lineageOf, type Point } from "../lineage-layout.ts";
import { Tallies, TallyLegend } from "../parts/badges.tsx";
import { Heading } from "../parts/layout.tsx";
import { Empty, Waiting, Words } from "../parts/messages.tsx";
import { NoteCard } from "../parts/note-card.tsx";
import { Paged } from "../parts/paged.tsx";
import { fileAddress, go, href, type Route } from "../route.ts";
import { useAnswer } from "../use-answer.ts";

/** In a larger project, choosing a model hides those outside its lineage, which would only push it apart. */
const MOST_FADED = 40;

export function ModelsView({ params }: Route): JSX.Element {
  const reply = useAnswer("models");
  const models = reply.answer?.models;
  const chosen = models?.find(({ id }) => id === params.model);
  return (
    <>
      <Heading
        title="Models"
        text="The dbt lineage, from left to right. Choose a model for its notes and those upstream."
      >
        {!!models?.length && (
          <div class="filters">
            <TallyLegend />
            <Finder models={models} />
          </div>
        )}
      </Heading>
      {!models && <Waiting {...reply} />}
      {models?.length === 0 && (
        <Empty
          icon="models"
          title="No dbt models"
          text="This view needs a `dbt_project.yml`, or SQL under `models/`."
        />
      )}
      {!!models?.length && <Graph models={models} chosen={chosen?.id} />}
      {chosen && <Story key={chosen.id} {...chosen} />}
    </>
  );
}

/** A real project has hundreds of models, of which the window shows a few. */
function Finder({ models }: { models: readonly GraphModel[] }): JSX.Element {
  const choose = (field: HTMLInputElement): void => {
    const typed = field.value.trim().toLowerCase();
    const having = models.filter(({ name }) => name.toLowerCase().includes(typed));
    const [best] = having.sort((a, b) => a.name.length - b.name.length);
    field.setCustomValidity(best ? "" : "No model has that in its name.");
    if (best) go(href("models", { model: typed && best.id }), { stay: true });
    else field.reportValidity();
  };
  return (
    <>
      <input
        class="filter finder"
        list="model-names"
        aria-label="Find a model"
        placeholder="Find a model"
        autocomplete="off"
        onInput={({ currentTarget }) => currentTarget.setCustomValidity("")}
        onChange={({ currentTarget }) => choose(currentTarget)}
      />
      <datalist id="model-names">
        {unique(models.map(({ name }) => name)).map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}

function Story({ id, name, path }: GraphModel): JSX.Element {
  return (
    <section class="column on-path story" data-pane>
      <h2>{path ? <a href={fileAddress(path)}>{name}</a> : name}</h2>
      <Paged name="model" params={{ id }}>
        {({ lineage, items }, isFirst) => (
          <>
            {isFirst &&
              lineage.map((line) => (
                <p key={line} class="count">
                  <Words text={line} />
                </p>
              ))}
            {isFirst && items.length === 0 && <p class="count">No note is on it, or upstream of it.</p>}
            <div class="cards">
              {items.flatMap(({ heading, note }) => [
                heading && (
                  <h3 key={`above ${note.id}`} class="group">
                    {heading}
                  </h3>
                ),
                <NoteCard key={`${note.author.user}/${note.id}`} note={note} />,
              ])}
            </div>
          </>
        )}
      </Paged>
    </section>
  );
}

function Graph({ models, chosen }: { models: readonly GraphModel[]; chosen: string | undefined }): JSX.Element {
  const { lineage, bands, spots, links, width, height } = useMemo(() => {
    const ids = chosen === undefined ? undefined : lineageOf(models, chosen);
    return {
      lineage: ids,
      ...layOut(ids && models.length > MOST_FADED ? models.filter(({ id }) => ids.has(id)) : models),
    };
  }, [models, chosen]);
  const frame = useRef<HTMLDivElement>(null);
  const spot = spots.get(chosen ?? "");
  useLayoutEffect(() => {
    if (!spot || !frame.current) return;
    const { clientWidth, clientHeight, scrollLeft, scrollTop } = frame.current;
    const isAcross = spot.x >= scrollLeft && spot.x + BOX.width <= scrollLeft + clientWidth;
    const isDown = spot.y - BOX.height >= scrollTop && spot.y + BOX.height <= scrollTop + clientHeight;
    frame.current.scrollTo(
      isAcross ? scrollLeft : spot.x + (BOX.width - clientWidth) / 2,
      isDown ? scrollTop : spot.y - clientHeight / 2,
    );
  }, [chosen, spot?.x, spot?.y]);
  const lightOf = (...ids: string[]): string => (!lineage ? "" : ids.every((id) => lineage.has(id)) ? "lit" : "faded");
  return (
    <div ref={frame} class={chosen ? "graph-frame" : "graph-frame alone"} data-pane="chief">
      <div class="graph" style={pixels({ width, height })}>
        {bands.map((band) => (
          <h2 key={band.x} class="band" style={pixels({ left: band.x, width: band.width })}>
            {band.layers.join(", ")}
          </h2>
        ))}
        <svg width={width} height={height} aria-hidden="true">
          {links.map(({ parent, child, points }) => (
            <path key={`${parent} ${child}`} class={lightOf(parent, child)} d={lineThrough(points)} />
          ))}
        </svg>
        {[...spots].map(([id, { model, x, y }]) => (
          <a
            key={id}
            class={`model ${lightOf(id)}`}
            style={pixels({ left: x, top: y - BOX.height / 2, ...BOX })}
            href={href("models", { model: id === chosen ? undefined : id })}
            title={`${model.name} (${model.layer})`}
            aria-current={id === chosen}
            data-item
            data-stay
          >
            <span class="name">{model.name}</span>
            <Tallies {...model} />
          </a>
        ))}
      </div>
    </div>
  );
}

function pixels(lengths: Record<string, number>): Record<string, string> {
  return Object.fromEntries(Object.entries(lengths).map(([name, length]) => [name, `${length}px`]));
}

function lineThrough(points: readonly Point[]): string {
  const stretches = points.slice(1).map((to, at) => {
    const from = points[at] ?? to;
    const start = from.x + BOX.width;
    const pull = Math.max(24, (to.x - start) / 2);
    return `${at === 0 ? "M" : "L"}${start} ${from.y}C${start + pull} ${from.y} ${to.x - pull} ${to.y} ${to.x} ${to.y}`;
  });
  return stretches.join("");
}
