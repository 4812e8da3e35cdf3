import type { JSX } from "preact";
import type { HistoryRow, SomeNotes } from "../../../api/recall/browse/history.ts";
import { plural } from "../../../platform/text.ts";
import { Age } from "../parts/age.tsx";
import { Filters } from "../parts/filters.tsx";
import { Icon } from "../parts/icon.tsx";
import { Heading } from "../parts/layout.tsx";
import { Empty, Words } from "../parts/messages.tsx";
import { NoteCards } from "../parts/note-card.tsx";
import { Paged } from "../parts/paged.tsx";
import { href, type Route, route } from "../route.ts";

export function HistoryView({ params }: Route): JSX.Element {
  const none =
    Object.keys(params).length > 0 ? (
      <Empty icon="search" title="No note matches" text="Try fewer filters." />
    ) : (
      <Empty icon="history" title="No commits yet" text="Each commit will be here, with the notes that explain it." />
    );
  return (
    <div class="column">
      <Heading title="History" text="Commits, and the reasons behind them.">
        <Filters />
      </Heading>
      <div>
        <Paged name="history" params={params}>
          {({ items, unplaced }, isFirst) => (
            <>
              {unplaced.count > 0 && <Unplaced {...unplaced} />}
              {isFirst && unplaced.count + items.length === 0 && none}
              {items.map((row) => (
                <Row key={row.commit} {...row} />
              ))}
            </>
          )}
        </Paged>
      </div>
    </div>
  );
}

function Unplaced(notes: SomeNotes): JSX.Element {
  return (
    <section class="unplaced">
      <div class="release">
        <h2 class="chip">Not in this history</h2>
        <small>Uncommitted, on another branch, or without a commit</small>
      </div>
      <div class="row">
        <NotesOn commit="none" {...notes} />
      </div>
    </section>
  );
}

function Row(row: HistoryRow): JSX.Element {
  const { commit, subject, release, brings } = row;
  const isTagged = release !== "Unreleased";
  return (
    <>
      {release !== null && (
        <div class="release">
          <h2 class={isTagged ? "chip tagged" : "chip"}>
            {isTagged && <Icon name="tag" />}
            {release}
          </h2>
        </div>
      )}
      <article class={`row ${row.lane} ${row.count > 0 ? "noted" : ""}`}>
        <span class="dot" />
        <div class="commit">
          <span class="subject" title={subject} dir="auto">
            {subject}
          </span>
          {brings && (
            <span class="chip brings">
              <Icon name="branch" />
              <span>{brings}</span>
            </span>
          )}
          <p class="meta">
            <bdi>{row.author}</bdi>
            <Age time={row.time} />
            <span class="path">{commit.slice(0, 7)}</span>
          </p>
        </div>
        {row.told && (
          <a class="told-reason" href={href(`notes/${row.told.id}`)} data-item>
            <span class="reason" dir="auto">
              <Words text={row.told.why} />
            </span>
          </a>
        )}
        <NotesOn {...row} />
      </article>
    </>
  );
}

function NotesOn({ commit, notes, count }: SomeNotes & { commit: string }): JSX.Element {
  return (
    <>
      <NoteCards notes={notes} />
      {count > notes.length && (
        <a class="more" href={href("notes", { ...route.get().params, commit })} data-item>
          {plural(count - notes.length, "more note")}
        </a>
      )}
    </>
  );
}
