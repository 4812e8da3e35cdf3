import { parseTarget } from "../../notes/path-and-lines.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { usageError } from "../../platform/errors.ts";
import { followLineage } from "../../recall/dbt/follow.ts";
import { type Injection, inject } from "../../recall/inject/inject.ts";
import type { Moment } from "../../recall/inject/moment.ts";
import { sessionMemory } from "../../recall/inject/once-per-session.ts";
import { rulesAtStart } from "../../recall/inject/rules.ts";
import { filesLastChanged, workingSet } from "../../recall/inject/working-set.ts";
import type { Caller } from "../caller.ts";
import { searching } from "../open-notes.ts";

export interface InjectInput {
  readonly prompt?: string;
  /** The files being read, each whole or as `file:10-20`. */
  readonly files?: readonly string[];
  /** A session is starting, so the subject is whatever is being worked on. */
  readonly atStart?: boolean;
  /** Each note is given once under this id. */
  readonly session?: string;
}

/** The digest that an agent would get for a prompt, for some files, or at the start of a session. */
export function injectNotes(caller: Caller, input: InjectInput): Promise<Injection> {
  return atMoment(caller, input, (reader, moment, atStart) => {
    const rules = atStart ? [rulesAtStart(reader, sessionMemory(reader.store, moment.session))] : [];
    const all = [...rules, inject(reader, moment)];
    return { digest: all.flatMap(({ digest }) => digest || []).join("\n"), notes: all.flatMap(({ notes }) => notes) };
  });
}

export async function atMoment<Result>(
  caller: Caller,
  input: InjectInput,
  answer: (reader: Reader, moment: Moment, atStart: boolean) => Result,
): Promise<Result> {
  const { prompt, files, atStart = false, session } = input;
  const hint = "Give --prompt, --file or --event SessionStart.";
  if (!atStart && prompt === undefined && !files)
    throw usageError("no-subject", "There is nothing to find notes for.", hint);
  return searching(caller, (reader) => {
    followLineage(reader.store.repo, reader.index);
    const targets = (files ?? []).map((typed) => parseTarget(reader.store.repo, caller.cwd, typed));
    return answer(
      reader,
      {
        prompt: prompt ?? "",
        files: atStart ? workingSet(reader) : [],
        atHand: targets.map(({ path, lines }) => ({ path, parts: lines ? [lines] : [] })),
        touched: session ? filesLastChanged(reader.store, session) : [],
        session,
      },
      atStart,
    );
  });
}
