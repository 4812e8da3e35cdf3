import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { SessionEvent, SessionSummary } from "../../../api/journal/words.ts";
import type { Happening, Session, ShownDigest } from "../../../api/recall/browse/journal.ts";
import { headingOf } from "../../../api/tasks/words.ts";
import { plural } from "../../../platform/text.ts";
import { Age, fullTime } from "../parts/age.tsx";
import { Mark, PrivateBadge } from "../parts/badges.tsx";
import { Command } from "../parts/command.tsx";
import type { IconName } from "../parts/icon.tsx";
import { Heading, Totals } from "../parts/layout.tsx";
import { Empty, Waiting } from "../parts/messages.tsx";
import { NoteCards } from "../parts/note-card.tsx";
import { Paged } from "../parts/paged.tsx";
import { fileAddress, go, href, type Route } from "../route.ts";
import { useAnswer } from "../use-answer.ts";

const LOOKS = new Map<string, readonly [title: string, tone: string, icon: IconName]>([
  ["file_write", ["Wrote", "finding", "file"]],
  ["file_edit", ["Edited", "finding", "edit"]],
  ["test_pass", ["Tests passed", "change", "check"]],
  ["test_fail", ["Tests failed", "failed", "cross"]],
  ["test_run", ["Ran tests", "", "play"]],
  ["commit", ["Committed", "decision", "history"]],
  ["session_start", ["Session started", "", "play"]],
  ["session_end", ["Session ended", "", "journal"]],
]);

export function JournalView({ item }: Route): JSX.Element {
  const reply = useAnswer("sessions");
  const id = item || reply.answer?.items[0]?.session;
  // The latest session goes into the address, or a later one would take its place under the reader.
  useLayoutEffect(() => {
    if (!item && id) go(addressOf(id), { replace: true, stay: true });
  }, [item, id]);
  return (
    <div class="wide">
      <Heading title="Journal" text="What each agent session was told, and what it edited, tested and committed.">
        <PrivateBadge text="always private" />
      </Heading>
      {!reply.answer ? (
        <Waiting {...reply} />
      ) : id === undefined ? (
        <Empty icon="journal" title="No sessions yet" text="The journal fills as an agent works, once it is set up.">
          <Command line="logbook setup" />
        </Empty>
      ) : (
        <div class="split">
          <div class="panel sessions" data-pane>
            <Paged name="sessions">
              {({ items }) =>
                items.map((one) => <SessionLink key={one.session} {...one} isCurrent={one.session === id} />)
              }
            </Paged>
          </div>
          <div data-pane="chief">
            <Paged key={id} name="session" params={{ id }}>
              {(session, isFirst) => (
                <>
                  {isFirst && <Totals counts={totalsOf(session)} />}
                  <Happenings {...session} />
                </>
              )}
            </Paged>
          </div>
        </div>
      )}
    </div>
  );
}

function addressOf(session: string): string {
  return href(`journal/${encodeURIComponent(session)}`);
}

function SessionLink({
  session,
  agent,
  last,
  events,
  isCurrent,
}: SessionSummary & { isCurrent: boolean }): JSX.Element {
  return (
    <a href={addressOf(session)} aria-current={isCurrent} data-item>
      <strong>{agent.split("/")[0] || "By hand"}</strong>
      <span class="meta">
        {last && <Age time={last} />}
        <span>{plural(events, "event")}</span>
        <span class="path">{session.slice(0, 8)}</span>
      </span>
    </a>
  );
}

function totalsOf({ summary: { files, types }, digests }: Session): Record<string, number> {
  const { test_pass = 0, test_fail = 0, test_run = 0, commit = 0 } = types;
  return {
    "Files changed": files.length,
    "Test runs": test_pass + test_fail + test_run,
    Commits: commit,
    Digests: digests,
  };
}

function dayOf(timestamp: string | null | undefined): string {
  return timestamp ? new Date(timestamp).toLocaleDateString(undefined, { dateStyle: "full" }) : "";
}

function Happenings({ items, follows }: Session): JSX.Element {
  return (
    <ol>
      {items.map((item, at) => {
        const day = dayOf(item.timestamp);
        return (
          <li key={item.id}>
            {day !== dayOf(items[at - 1]?.timestamp ?? follows) && <h2 class="day">{day}</h2>}
            <Moment {...item} />
          </li>
        );
      })}
    </ol>
  );
}

function Moment({ timestamp, event, digest }: Happening): JSX.Element {
  return (
    <div class="happening" tabIndex={-1} data-item>
      <time dateTime={timestamp} title={fullTime(timestamp)}>
        {new Date(timestamp).toLocaleTimeString(undefined, { hourCycle: "h23" })}
      </time>
      {event ? <Deed {...event} /> : <Told {...digest} />}
    </div>
  );
}

function Deed({ event_type, summary, files }: SessionEvent): JSX.Element {
  const [title, tone, icon] = LOOKS.get(event_type) ?? [headingOf(event_type), "", "notes"];
  const repeatsFile = files.length === 1 && summary === `${title} ${files[0]}`;
  const isTitle = summary.startsWith(title) && !repeatsFile;
  const detail = repeatsFile || isTitle ? "" : summary.replace(/^(?:Passed|Failed|Ran): /, "");
  return (
    <>
      <Mark tone={tone} icon={icon} />
      <div>
        <h3>{isTitle ? summary : title}</h3>
        {detail && <p dir="auto">{detail}</p>}
        {files.map((path) => (
          <a key={path} class="path touched" href={fileAddress(path)}>
            {path}
          </a>
        ))}
      </div>
    </>
  );
}

const OCCASIONS = new Map([
  ["start", "at the start"],
  ["compaction", "after compaction"],
  ["prompt", "for a prompt"],
  ["subagent", "as a subagent started"],
  ["files", "for a file"],
  ["before-command", "before a command"],
  ["command", "after a command"],
]);

function Told({ event, characters, subagent, notes, count }: ShownDigest): JSX.Element {
  const gone = count - notes.length;
  return (
    <>
      <Mark tone="decision" icon="digest" />
      <div>
        <h3>Given a digest {OCCASIONS.get(event)}</h3>
        <p>
          {plural(count, "note")} in {plural(characters, "character")}
          {subagent && ", to a subagent"}
          {gone > 0 && `; ${plural(gone, "is", "are")} no longer here`}
        </p>
        <NoteCards notes={notes} />
      </div>
    </>
  );
}
