// Can every record be read?

import { discardIndex } from "../../index/open.ts";
import { contestedIds, isSound, type Skipped, skippedRecords } from "../../index/queries/health.ts";
import { countNotes } from "../../index/queries/notes.ts";
import { isRuined } from "../../index/sqlite.ts";
import { type Reader, type ReadOptions, withReader } from "../../notes/read/reader.ts";
import { errorMessage } from "../../platform/errors.ts";
import { plural } from "../../platform/text.ts";
import { describeProblem } from "../../store/formats/problems.ts";
import type { Store } from "../../store/store.ts";
import { DEFAULT_STATUSES } from "../../tasks/model/statuses.ts";
import { readBacklog } from "../../tasks/storage/backlog.ts";
import { sanitiseLine } from "../../trust/sanitise.ts";
import { type Check, ok, warning } from "./check.ts";
import { checkPolicy, checkSignatures, checkTeamList } from "./team-checks.ts";

const MOST_DETAILS = 20;

export interface RecordHealth {
  readonly checks: Check[];
  readonly skipped: number;
}

export async function checkRecords(store: Store, options: ReadOptions): Promise<RecordHealth> {
  const health = await withReader(store, options, (reader) => (isSound(reader.index) ? inspect(reader) : undefined));
  if (health) return health;
  discardIndex(store.dir);
  return withReader(store, options, inspect);
}

export async function checkTaskRecords(store: Store): Promise<RecordHealth> {
  // The statuses have a check of their own, and a fault in them must not hide this one.
  const { skipped } = await readBacklog(store, { statuses: DEFAULT_STATUSES });
  if (skipped.length === 0) return { checks: [], skipped: 0 };
  const details = skipped
    .slice(0, MOST_DETAILS)
    .map(({ source, name, problem }) => `${sanitiseLine(`${name} in ${source}`)} ${describeProblem(problem)}`);
  const message = `${plural(skipped.length, "task record was", "task records were")} skipped as malformed or unreadable.`;
  const hint = adviceFor(skipped, "a line of .git/logbook/tasks/log.jsonl");
  return { checks: [warning("tasks", message, hint, details)], skipped: skipped.length };
}

function inspect(reader: Reader): RecordHealth {
  const skipped = skippedRecords(reader.index);
  const contested = contestedIds(reader.index);
  const checks = [
    checkIndex(reader),
    checkSkipped(skipped),
    ...checkPolicy(reader),
    ...checkTeamList(reader),
    checkSignatures(reader),
  ];
  if (contested.length > 0) {
    const message = `${plural(contested.length, "id is", "ids are")} used by more than one writer. Neither note replaces the other.`;
    checks.push(
      warning("clashes", message, "`logbook show <id>` names the writers.", contested.slice(0, MOST_DETAILS)),
    );
  }
  if (reader.checkout.incomplete) {
    const message = "History is shallow: older notes cannot be placed, and earlier committers are not known.";
    checks.push(warning("history", message, "Run `git fetch --unshallow`."));
  }
  return { checks, skipped: skipped.length };
}

function checkIndex({ index, trouble }: Reader): Check {
  const notes = plural(countNotes(index, {}), "note");
  if (!trouble) return ok("index", `${notes}, up to date`);
  if (isRuined(trouble)) return ok("index", `was damaged (${errorMessage(trouble)}) and has been rebuilt: ${notes}`);
  const hint =
    "Commands build one in memory meanwhile. Check that .git is writable, and that no other process holds index.db.";
  return warning("index", `The index cannot be used: ${errorMessage(trouble)}`, hint);
}

function adviceFor(skipped: readonly Pick<Skipped, "problem">[], privateForm: string): string {
  return skipped.some(({ problem }) => problem === "newer-format")
    ? "Upgrade Logbook to read the records of later versions."
    : `Only its writer can mend a fetched record. A private one is ${privateForm}: mend or delete it.`;
}

function checkSkipped(skipped: readonly Skipped[]): Check {
  if (skipped.length === 0) return ok("records", "all can be read");
  const details = skipped.slice(0, MOST_DETAILS).map(({ source, id, problem }) => {
    const where = id === null ? source : `${id} in ${source}`;
    return `${sanitiseLine(where)} ${describeProblem(problem)}`;
  });
  const hint = adviceFor(skipped, "a file under .git/logbook");
  return warning(
    "records",
    `${plural(skipped.length, "record was", "records were")} skipped as malformed or unreadable.`,
    hint,
    details,
  );
}
