import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { GraphModel } from "../../../recall/browse/model-graph.ts";
import { BOX, layOut, lineageOf, type Spot } from "../lineage-layout.ts";
import { Tallies, TallyLegend } from "../parts/badges.tsx";
import { Heading } from "../parts/layout.tsx";
import { Empty, Waiting } from "../parts/messages.tsx";
import { NotesOnPath } from "../parts/notes-on-path.tsx";
import { href, type Route } from "../route.ts";
import { useAnswer } from "../use-answer.ts";

/** In a larger project, choosing a model hides those outside its lineage, which would only push it apart. */
const MOST_FADED = 40;

export function ModelsView({ params }: Route): JSX.Element {
  const reply = useAnswer("models");
  const models = reply.answer?.models;
  const chosen = models?.find(({ id }) => id === params.model);
  return (
    <>
      <Heading title="Models" text="The dbt lineage by layer. Choose a model to see its notes.">
        {!!models?.length && <TallyLegend />}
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
      {chosen?.path && (
        <div class="column">
          <NotesOnPath path={chosen.path} />
        </div>
      )}
    </>
  );
}

function Graph({ models, chosen }: { models: readonly GraphModel[]; chosen: string | undefined }): JSX.Element {
  const { lineage, bands, spots, width, height } = useMemo(() => {
    const ids = chosen === undefined ? undefined : lineageOf(models, chosen);
    return {
      lineage: ids,
      ...layOut(ids && models.length > MOST_FADED ? models.filter(({ id }) => ids.has(id)) : models),
    };
  }, [models, chosen]);
  const lightOf = (...ids: string[]): string => (!lineage ? "" : ids.every((id) => lineage.has(id)) ? "lit" : "faded");
  const links = [...spots.values()].flatMap((to) =>
    to.model.parents.flatMap((id) => spots.get(id) ?? []).map((from) => ({ from, to })),
  );
  return (
    <div class="graph-frame">
      <div class="graph" style={pixels({ width, height })}>
        {bands.map((band) => (
          <h2 key={band.layer} class="band" style={pixels({ left: band.x, width: band.width })}>
            {band.layer}
          </h2>
        ))}
        <svg width={width} height={height} aria-hidden="true">
          {links.map(({ from, to }, at) => (
            <path key={at} class={lightOf(from.model.id, to.model.id)} d={curve(from, to)} />
          ))}
        </svg>
        {[...spots].map(([id, { model, x, y }]) => (
          <a
            key={id}
            class={`model ${lightOf(id)}`}
            style={pixels({ left: x, top: y, ...BOX })}
            href={href("models", { model: id === chosen ? undefined : id })}
            title={model.name}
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

function curve(from: Spot, to: Spot): string {
  const [x1, y1, x2, y2] = [from.x + BOX.width, from.y + BOX.height / 2, to.x, to.y + BOX.height / 2];
  const pull = Math.max(24, (x2 - x1) / 2);
  return `M${x1} ${y1}C${x1 + pull} ${y1} ${x2 - pull} ${y2} ${x2} ${y2}`;
}
