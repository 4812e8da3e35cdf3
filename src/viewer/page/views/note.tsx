import type { JSX } from "preact";
import { bodyEntries } from "../../../api/notes/words.ts";
import type { LabelledNote } from "../../../api/recall/browse/notes.ts";
import { Flags, Mark, PrivateBadge } from "../parts/badges.tsx";
import { Command } from "../parts/command.tsx";
import { Field, Heading, Section } from "../parts/layout.tsx";
import { Notice, Waiting, Words } from "../parts/messages.tsx";
import { FIELD_TITLES } from "../parts/note-card.tsx";
import type { Route } from "../route.ts";
import { useAnswer } from "../use-answer.ts";
import { NoteFacts } from "./note-facts.tsx";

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
  // A topic that was not typed is the summary, cut short.
  const isCut = topic.endsWith("…") && body.summary?.startsWith(topic.replace(/ ?…$/, ""));
  const title = isCut && body.summary && body.summary.length < 200 ? body.summary : topic;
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
            <Field key={field} name={field} title={FIELD_TITLES[field]}>
              <p class="prose" dir="auto">
                <Words text={text} />
              </p>
              {note.private_fields.includes(field) && <PrivateBadge text="not published" />}
            </Field>
          ))}
        <Commands id={note.id} user={params.user} />
      </article>
      <NoteFacts {...note} />
    </div>
  );
}

function Commands(note: { id: string; user: string | undefined }): JSX.Element | null {
  const { commands = [], held } = useAnswer("commands", note).answer ?? {};
  if (commands.length === 0 && !held) return null;
  return (
    <Section title="In a terminal">
      {held && <Notice text={held} />}
      {commands.map((command) => (
        <Command key={command.line} {...command} />
      ))}
    </Section>
  );
}
