import type { JSX } from "preact";
import { type BodyField, bodyEntries } from "../../../api/notes/words.ts";
import type { LabelledNote } from "../../../api/recall/browse/notes.ts";
import { Flags, Mark, PrivateBadge } from "../parts/badges.tsx";
import { Command } from "../parts/command.tsx";
import { Field, Heading, Section } from "../parts/layout.tsx";
import { Notice, Waiting, Words } from "../parts/messages.tsx";
import type { Route } from "../route.ts";
import { useAnswer } from "../use-answer.ts";
import { NoteFacts } from "./note-facts.tsx";

const TITLES: Record<BodyField, string> = {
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

const WARNINGS: Partial<Record<LabelledNote["author"]["trust"], string>> = {
  untrusted: "You have not trusted this writer, so no agent is given this note. Read it as a stranger's claim.",
  impostor: "None of this user's keys signed this note, so someone else may have written it. Run `logbook verify`.",
};

export function NoteView({ item, params }: Route): JSX.Element {
  const reply = useAnswer("note", { id: item, user: params.user });
  if (!reply.answer) return <Waiting {...reply} />;
  const note = reply.answer;
  const { kind, topic, body } = note;
  const warning = WARNINGS[note.author.trust];
  // A topic that was not typed is the start of the summary.
  const title = body.summary?.startsWith(topic.replace(/ ?…$/, "")) && body.summary.length < 200 ? body.summary : topic;
  return (
    <div class="detail">
      <article>
        <p class="eyebrow">
          <Mark tone={kind} icon={kind} />
          <span class={`kind ${kind}`}>{kind}</span>
          <span class="path">{note.short_id}</span>
          <Flags flags={note.flags} />
        </p>
        <Heading title={title} />
        {warning && <Notice text={warning} />}
        {bodyEntries(body)
          .filter(([field, text]) => field !== "summary" || text !== title)
          .map(([field, text]) => (
            <Field key={field} name={field} title={TITLES[field]}>
              <p class="prose" dir="auto">
                <Words text={text} />
              </p>
              {note.private_fields.includes(field) && <PrivateBadge text="not published" />}
            </Field>
          ))}
        <Commands {...note} />
      </article>
      <NoteFacts {...note} />
    </div>
  );
}

/** Only ids go into a command, never a writer's text. */
function Commands({ short_id, scope, provenance, author }: LabelledNote): JSX.Element {
  return (
    <Section title="In a terminal">
      {scope === "private" && provenance !== "inferred" && (
        <Command
          label="Publish it. You see what will leave before it does."
          line={`logbook publish ${short_id} --push`}
        />
      )}
      <Command label="Supersede it with a correction." line={`logbook note --supersedes ${short_id}`} />
      {author.trust === "untrusted" && (
        <Command
          label="If you know this writer, let their notes reach your agent."
          line={`logbook trust ${author.user}`}
        />
      )}
    </Section>
  );
}
