// What agents in this clone were shown.
import type { JSX } from "preact";
import type { UseInFull } from "../../../api/recall/browse/journal.ts";
import { localSeconds } from "../../../platform/clock.ts";
import { groupDigits, plural } from "../../../platform/text.ts";
import { Heading, Section, Totals } from "../parts/layout.tsx";
import { Empty, Waiting } from "../parts/messages.tsx";
import { NoteCard } from "../parts/note-card.tsx";
import { href, type Route } from "../route.ts";
import { useAnswer } from "../use-answer.ts";

const SPANS = { "7d": "7 days", "30d": "30 days", "366d": "A year" };

const SOURCES = {
  note: ["note", "notes"],
  rule: ["rule", "rules"],
  commit: ["commit's reason", "commits' reasons"],
  record: ["decision record", "decision records"],
} as const;

export function UseView({ params: { since = "30d" } }: Route): JSX.Element {
  const reply = useAnswer("use", { since });
  return (
    <div class="column">
      <Heading title="Use" text="What agents in this clone were shown. None of this leaves it.">
        <div class="filters">
          {Object.entries(SPANS).map(([span, label]) => (
            <a key={span} class={span === since ? "filter chosen" : "filter"} href={href("use", { since: span })}>
              {label}
            </a>
          ))}
        </div>
      </Heading>
      {reply.answer ? <Shown {...reply.answer} /> : <Waiting {...reply} />}
    </div>
  );
}

function Shown(use: UseInFull): JSX.Element {
  const { sessions, digests, characters, sources, mostShown } = use;
  if (digests === 0)
    return (
      <Empty icon="use" title="Nothing was shown in this time" text="Agents get notes once `logbook setup` has run." />
    );
  const from = Object.entries(SOURCES).flatMap(([name, [one, many]]) =>
    sources[name] ? plural(sources[name], one, many) : [],
  );
  return (
    <>
      <Totals counts={{ Digests: digests, Sessions: sessions, Characters: characters }} />
      <p class="count">They held {from.join(", ")}, counting repeats.</p>
      <Section title="Digests each day">
        <Days {...use} />
      </Section>
      <Section title="Shown most">
        <ol class="cards ranked">
          {mostShown.map(({ shown, note }) => (
            <li key={note.id}>
              <span class="times">{groupDigits(shown)}×</span>
              <NoteCard note={note} />
            </li>
          ))}
        </ol>
      </Section>
    </>
  );
}

const LONGEST_SPAN = 367;

/** By the calendar, since a day is not always 24 hours. */
function daysUpToToday(first: string): string[] {
  const now = new Date();
  const back = (days: number): string =>
    localSeconds(new Date(now.getFullYear(), now.getMonth(), now.getDate() - days, 12).getTime()).slice(0, 10);
  return Array.from({ length: LONGEST_SPAN }, (_, at) => back(LONGEST_SPAN - 1 - at)).filter((day) => day >= first);
}

function Days({ days, since }: UseInFull): JSX.Element {
  const counts = new Map(days.map(({ day, digests }) => [day, digests]));
  const first = since ? localSeconds(Date.parse(since)).slice(0, 10) : "";
  // The server may be in another time zone.
  const span = [...new Set([...daysUpToToday(first), ...counts.keys()])].sort();
  const most = Math.max(...counts.values());
  return (
    <>
      <div
        class="bars"
        role="img"
        aria-label={`At most ${plural(most, "digest")} a day. The table below has each day.`}
      >
        {span.map((day) => (
          <div key={day} title={`${day}: ${plural(counts.get(day) ?? 0, "digest")}`}>
            <div style={{ height: `${(100 * (counts.get(day) ?? 0)) / most}%` }} />
          </div>
        ))}
      </div>
      <p class="axis" aria-hidden="true">
        <span>{span[0]}</span>
        <span>at most {groupDigits(most)}</span>
        <span>{span.at(-1)}</span>
      </p>
      <details>
        <summary data-item>As a table</summary>
        <table>
          <thead>
            <tr>
              <th>Day</th>
              <th>Digests</th>
              <th>Characters</th>
            </tr>
          </thead>
          <tbody>
            {days.toReversed().map(({ day, digests, characters }) => (
              <tr key={day}>
                <td>{day}</td>
                <td>{groupDigits(digests)}</td>
                <td>{groupDigits(characters)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </>
  );
}
