// The answers that need the index.

import { isPartialClone } from "../../git/repository.ts";
import type { Reply } from "../../hosts/events.ts";
import { countAwaitingReview } from "../../index/queries/awaiting-review.ts";
import { type GivenDigest, recordDigest, spentInTurn } from "../../journal/digests.ts";
import { journalForSubagent } from "../../journal/for-subagent.ts";
import { recentEvents } from "../../journal/read.ts";
import { MANUAL_SESSION } from "../../journal/streams.ts";
import { currentTurn } from "../../journal/turns.ts";
import { type Reader, withHurriedReader } from "../../notes/read/reader.ts";
import { toRepoPath } from "../../notes/typed-paths.ts";
import { tellOfUnplaced } from "../../notes/upkeep/to-revisit.ts";
import { outOfTime } from "../../platform/clock.ts";
import { plural } from "../../platform/text.ts";
import type { Failure } from "../../recall/dbt/failures.ts";
import { matchedPart } from "../../recall/inject/has-subject.ts";
import { type Injection, inject } from "../../recall/inject/inject.ts";
import type { Moment } from "../../recall/inject/moment.ts";
import { filesInTrace } from "../../recall/inject/moment.ts";
import { notesGiven, sessionMemory } from "../../recall/inject/once-per-session.ts";
import { rulesAtStart } from "../../recall/inject/rules.ts";
import { coldFiles } from "../../recall/inject/warm.ts";
import { filesLastChanged, workingSet } from "../../recall/inject/working-set.ts";
import { mentionsIn } from "../../recall/rank/mentions.ts";
import { startWarming } from "../../setup/background.ts";
import { type CallInClone, deadlineIn, hurried } from "./call.ts";
import { heldBackNews } from "./held-back.ts";
import { afterTrouble } from "./index-trouble.ts";
import { attempt } from "./record.ts";

/** Milliseconds from the start, until which a hook may catch up, wait for blame, and ask git for anything else. */
const TIME = { catchingUp: 450, blame: 600, answering: 780 };

function digestOf(reader: Reader, here: CallInClone, given: Partial<Moment>): string {
  const { store, session, recipient } = here;
  const spent = session ? spentInTurn(store, session, placeInSession(here)) : undefined;
  const moment = { prompt: "", files: [], session: recipient, parent: session, spent, ...given };
  const injection = inject(reader, moment);
  const atHand = moment.atHand?.map(({ path }) => path);
  const likely = atHand ?? [
    ...moment.files,
    ...injection.notes.flatMap(({ now }) => now.paths.slice(0, 3)),
    ...mentionsIn(store.repo, matchedPart(moment.prompt)).paths,
  ];
  const cold = coldFiles(reader, likely);
  if (cold.length > 0 && !isPartialClone(store.repo)) attempt(here, () => startWarming(store, here.launcher, cold));
  return shown(here, injection);
}

function placeInSession({ store, session, event }: CallInClone): Pick<GivenDigest, "turn" | "subagent"> {
  return { turn: session ? currentTurn(store, session) : null, subagent: event.subagent?.id };
}

/** Keeps count of a digest, and gives its text. */
export function shown(here: CallInClone, { digest, notes }: Injection, event: string = here.event.kind): string {
  if (digest === "") return digest;
  const given = notes.map(({ id, source, kind }) => ({ id, source: kind === "rule" ? kind : source }));
  const entry = { time: Date.now(), ...placeInSession(here), event, characters: digest.length, notes: given };
  attempt(here, () => recordDigest(here.store, here.session ?? MANUAL_SESSION, entry));
  return digest;
}

function rulesFor(reader: Reader, here: CallInClone): string {
  return shown(here, rulesAtStart(reader, sessionMemory(here.store, here.recipient)), "start");
}

/** The rules, and the notes on whatever is being worked on. */
function openingFor(reader: Reader, here: CallInClone, moment: Partial<Moment>): string {
  const files = [...lastChanged(here), ...workingSet(reader)];
  return [rulesFor(reader, here), digestOf(reader, here, { ...moment, files })].filter(Boolean).join("\n");
}

/** For a host that could take nothing at the start. */
export async function owedRules(here: CallInClone): Promise<string | undefined> {
  return reading(here, (reader) => rulesFor(reader, here));
}

function lastChanged({ store, session }: CallInClone): string[] {
  return session ? filesLastChanged(store, session) : [];
}

/** Empty if there is none. `call` names the event, so that one that arrives twice is answered once. */
export async function digestFor(here: CallInClone, moment: Partial<Moment>, call: string | undefined): Promise<string> {
  const eventId = call?.replace(/\W/g, "_").slice(-100);
  const touched = moment.prompt ? lastChanged(here) : [];
  return (await reading(here, (reader) => digestOf(reader, here, { ...moment, touched, eventId }))) ?? "";
}

/** The notes that quote the errors, lie on the lines of a stack trace whose paths start from `folder`, or are on failed dbt models. */
export function digestForFailure(
  here: CallInClone,
  errors: readonly string[],
  output: string,
  folder: string,
  failures: readonly Failure[],
): Promise<string> {
  const { repo } = here.store;
  const dbtRun = failures.length > 0 ? { failures, folder: toRepoPath(repo, folder, ".") ?? "." } : undefined;
  return digestFor(
    here,
    { errors, dbtRun, atHand: filesInTrace(here, output, folder) },
    here.event.call && `${here.event.call}-failed`,
  );
}

/** `task` is the title of the active one. */
export async function notesAtStart(here: CallInClone, task: string, isShown: boolean): Promise<Reply> {
  const reply = await reading(here, (reader) => {
    const waiting = countAwaitingReview(reader.index);
    const review = `Logbook: ${plural(waiting, "agent-written note awaits", "agent-written notes await")} your review. In a terminal, run \`logbook review\`.`;
    return {
      context: openingFor(reader, here, { prompt: task }),
      toUser: [
        ...(waiting ? [review] : []),
        ...(isShown ? [...heldBackNews(here, reader), tellOfUnplaced(reader) ?? []].flat() : []),
      ].join("\n"),
    };
  });
  return reply ?? {};
}

export async function briefSubagent(here: CallInClone): Promise<string> {
  const { store, session } = here;
  const moment = { carried: session ? notesGiven(store, session) : [] };
  const digest = await reading(here, (reader) => openingFor(reader, here, moment));
  return [digest, session && journalForSubagent(recentEvents(store, session))].filter(Boolean).join("\n");
}

export async function reading<Result>(
  here: CallInClone,
  read: (reader: Reader) => Result,
): Promise<Result | undefined> {
  const { store } = here;
  const started = Date.now();
  const blameDeadline = deadlineIn(TIME.blame, started);
  const dealWith = (trouble: unknown): void => afterTrouble(here, "reading the index", trouble);
  try {
    return await withHurriedReader(hurried(store, TIME.catchingUp), (reader) => {
      if (reader.trouble) dealWith(reader.trouble);
      return read({
        ...reader,
        store: hurried(store, TIME.answering, started),
        blameDeadline,
        onUnfinished: () => dealWith(outOfTime()),
      });
    });
  } catch (error) {
    dealWith(error);
    return undefined;
  }
}
