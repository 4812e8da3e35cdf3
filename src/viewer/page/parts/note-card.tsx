import type { JSX } from "preact";
import type { BodyField } from "../../../api/notes/words.ts";
import type { LabelledNote } from "../../../api/recall/browse/notes.ts";
import { href } from "../route.ts";
import { Age } from "./age.tsx";
import { Flags, Mark } from "./badges.tsx";
import { Icon } from "./icon.tsx";
import { Words } from "./messages.tsx";

export const FIELD_TITLES: Record<BodyField, string> = {
  summary: "Summary",
  what: "What changed",
  wrong: "How wrong",
  why: "Why",
  fix: "The fix",
  ruled_out: "Ruled out",
  evidence: "Evidence",
  on_command: "On the command",
  context: "Context",
  decided: "Decided",
  open: "Still open",
  scale: "Scale",
};

/** The id alone would lead to the more trusted of two writers who have used it. */
export function addressOf({ id, author, clashes }: LabelledNote): string {
  // With no device the author is a commit's, and the note is this clone's copy, which the id alone finds.
  return href(`notes/${id}`, { user: clashes.length > 0 && author.device ? author.user : undefined });
}

interface CardProps {
  readonly note: LabelledNote;
  /** In place of its files. */
  readonly place?: string;
  /** Hears when it is pointed at or has the focus, and when that ends. */
  readonly onActive?: (isActive: boolean) => void;
}

export function NoteCard({ note, place, onActive }: CardProps): JSX.Element {
  const { kind, body, now, source, anchor } = note;
  const reason = body.why ?? body.wrong ?? body.decided;
  const commit = source === "commit" ? `commit ${anchor.written_on?.slice(0, 7)}` : undefined;
  const flags = note.flags.filter(({ text }) => !commit || !text.startsWith("inferred"));
  const [enter, leave] = [() => onActive?.(true), () => onActive?.(false)];
  const doubt = flags.some(({ weight }) => weight === "danger") ? "doubtful" : "";
  return (
    <a
      class={`card note ${source === "note" ? note.scope : ""} ${doubt}`}
      href={addressOf(note)}
      onPointerEnter={enter}
      onPointerLeave={leave}
      onFocus={enter}
      onBlur={leave}
      data-item
    >
      <Mark tone={commit ? "" : kind} icon={commit ? "history" : kind} />
      <div class="note-title">
        <h3 class={note.superseded_by.length > 0 ? "struck" : undefined} dir="auto">
          <Words text={body.summary ?? note.topic} />
        </h3>
        <Flags flags={flags} />
      </div>
      {reason && (
        <p class="reason" dir="auto">
          <Words text={reason} />
        </p>
      )}
      <p class="meta">
        <span class={`kind ${commit ? "" : kind}`}>{commit ?? (source === "record" ? "decision record" : kind)}</span>
        {source !== "record" && (
          <span title={note.author.verified ? "Signature verified" : undefined}>
            <bdi>{note.byline}</bdi> {note.author.verified && <Icon name="signed" />}
          </span>
        )}
        <Age time={note.created} />
        {place && <span class="path">{place}</span>}
        {!place && now.paths.length > 0 && (
          <span class="path" title={now.paths.join("\n")}>
            {now.paths[0]}
            {now.paths.length > 1 && ` +${now.paths.length - 1}`}
          </span>
        )}
      </p>
    </a>
  );
}

export function NoteCards({ notes }: { notes: readonly LabelledNote[] }): JSX.Element {
  return (
    <div class="cards">
      {notes.map((note) => (
        <NoteCard key={`${note.author.user}/${note.id}`} note={note} />
      ))}
    </div>
  );
}
