import type { JSX } from "preact";
import { sanitiseLine } from "../../../api/recall/words.ts";
import { groupDigits, plural } from "../../../platform/text.ts";
import type { Answers } from "../../routes.ts";
import type { Params } from "../route.ts";
import { Empty } from "./messages.tsx";
import { NoteCards } from "./note-card.tsx";
import { Paged } from "./paged.tsx";

function describeCount({ total, isCut, match }: Answers["notes"]): string {
  if (match === "completed")
    return `No note has that last word. ${plural(total, "note has", "notes have")} one like it.`;
  if (match === "some-words") return `No note has all those words. ${plural(total, "note has", "notes have")} some.`;
  return isCut ? `The best ${groupDigits(total)} matches. Add a word to narrow them.` : plural(total, "note");
}

/** `ifNone` stands in for an empty list. */
export function NoteList({ params, ifNone }: { params: Params; ifNone?: JSX.Element }): JSX.Element {
  const isNarrowed = Object.keys(params).length > 0;
  const none =
    ifNone ?? (isNarrowed && <Empty icon="search" title="No note matches" text="Try fewer words, or fewer filters." />);
  return (
    <Paged name="notes" params={params}>
      {(answer, isFirst) => (
        <>
          {isFirst && (answer.total > 0 ? <p class="count">{describeCount(answer)}</p> : none)}
          <NoteCards notes={answer.items} />
        </>
      )}
    </Paged>
  );
}

export function NotesOnPath({ path, freshness }: { path: string; freshness?: string }): JSX.Element {
  const text = "To record one, run `logbook note` with this path after `--paths`.";
  const none = <Empty icon="notes" title={freshness ? "No stale notes here" : "No notes here"} text={text} />;
  return (
    <section class="on-path" data-pane>
      {/* It may be a path that only a teammate's note names. */}
      <h2>{sanitiseLine(path)}</h2>
      <NoteList key={path} params={{ path, freshness }} ifNone={none} />
    </section>
  );
}
