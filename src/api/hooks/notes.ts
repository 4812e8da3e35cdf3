// The answers that need the index.

import type { Reply } from "../../hosts/events.ts";
import { countAwaitingReview } from "../../index/queries/awaiting-review.ts";
import { journalForSubagent } from "../../journal/for-subagent.ts";
import { recentEvents } from "../../journal/read.ts";
import { type Reader, withHurriedReader } from "../../notes/read/reader.ts";
import { tellOfUnplaced } from "../../notes/upkeep/to-revisit.ts";
import { outOfTime } from "../../platform/clock.ts";
import { plural } from "../../platform/text.ts";
import { inject, type Moment } from "../../recall/inject/inject.ts";
import { notesGiven } from "../../recall/inject/once-per-session.ts";
import { filesLastChanged } from "../../recall/inject/working-set.ts";
import { type CallInClone, hurried } from "./call.ts";
import { heldBackNews } from "./held-back.ts";
import { afterTrouble } from "./index-trouble.ts";

/** Milliseconds for catching up, and then for whatever the answer itself needs from git. */
const TIME = { catchingUp: 450, answering: 300 };

function digestOf(reader: Reader, { recipient }: CallInClone, moment: Partial<Moment>): string {
  return inject(reader, { prompt: "", files: [], isStart: false, session: recipient, ...moment }).digest;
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

/** `task` is the title of the active one. */
export async function notesAtStart(here: CallInClone, task: string, isShown: boolean): Promise<Reply> {
  const reply = await reading(here, (reader) => {
    const waiting = countAwaitingReview(reader.index);
    const review = `Logbook: ${plural(waiting, "agent-written note awaits", "agent-written notes await")} your review. In a terminal, run \`logbook review\`.`;
    return {
      context: digestOf(reader, here, { isStart: true, prompt: task, files: lastChanged(here) }),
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
  const moment = { isStart: true, files: lastChanged(here), carried: session ? notesGiven(store, session) : [] };
  const digest = await reading(here, (reader) => digestOf(reader, here, moment));
  return [digest, session && journalForSubagent(recentEvents(store, session))].filter(Boolean).join("\n");
}

async function reading<Result>(here: CallInClone, read: (reader: Reader) => Result): Promise<Result | undefined> {
  const { store } = here;
  const dealWith = (trouble: unknown): void => afterTrouble(here, "reading the index", trouble);
  try {
    return await withHurriedReader(hurried(store, TIME.catchingUp), (reader) => {
      if (reader.trouble) dealWith(reader.trouble);
      return read({ ...reader, store: hurried(store, TIME.answering), onUnfinished: () => dealWith(outOfTime()) });
    });
  } catch (error) {
    dealWith(error);
    return undefined;
  }
}
