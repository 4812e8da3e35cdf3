// Which statuses imported tasks get.
import { join } from "node:path";
import { writeAtomically } from "../../platform/files.ts";
import { snakeCase } from "../../platform/text.ts";
import { LIMITS } from "../../store/limits.ts";
import type { Store } from "../../store/store.ts";
import { parseStatuses, readStatusFile, STATUSES_PATH } from "../../tasks/model/status-file.ts";
import {
  DEFAULT_STATUSES,
  defaultStatus,
  kindOf,
  STATUS_NAME,
  type Statuses,
  statusFor,
} from "../../tasks/model/statuses.ts";
import { readTasks } from "../../tasks/storage/cached-views.ts";
import type { ImportedBacklog, ImportedTask, Run } from "../imported.ts";

const ROLES = ["start", "block", "pause", "done", "abandon"] as const;

/** The source's own list is adopted where we have none, and no task of ours would lose its status. */
export async function chooseStatuses(
  store: Store,
  { statusFile }: ImportedBacklog,
  { problems }: Run,
  settled: Statuses | undefined,
): Promise<{ statuses: Statuses; adopted?: string }> {
  const configured = settled ?? readStatusFile(store.repo);
  const statuses = configured ?? DEFAULT_STATUSES;
  if (!statusFile) return { statuses };
  const unused = "Its statuses were not taken over.";
  const theirs = problems.tolerate(statusFile.name, unused, () => parseStatuses(statusFile));
  const isOurs = ({ name, kind }: Statuses[number]): boolean => kindOf(statuses, name) === kind;
  if (!theirs || JSON.stringify(theirs) === JSON.stringify(statuses)) return { statuses };
  const tasks = await readTasks(store, { statuses, closed: true });
  // An earlier source of this import may have given its tasks any of the usual statuses.
  const isFree =
    settled === DEFAULT_STATUSES ? settled.every(({ name, kind }) => kindOf(theirs, name) === kind) : !configured;
  if (isFree && tasks.every(({ status, kind }) => kind === null || kindOf(theirs, status) === kind))
    return { statuses: theirs, adopted: statusFile.text };
  if (!theirs.every(isOurs))
    problems.warn(
      statusFile.name,
      `${unused} Other statuses are in use here: merge the two lists in ${STATUSES_PATH}.`,
    );
  return { statuses };
}

export function importStatuses({ repo }: Store, text: string): void {
  writeAtomically(join(repo.root, STATUSES_PATH), text);
}

/** A usual name that the list lacks becomes the status with the same role. Any other name is kept. */
export function statusOfImported(statuses: Statuses, task: ImportedTask, { problems }: Run): string {
  const name = snakeCase(task.status);
  if (kindOf(statuses, name)) return name;
  const role = ROLES.find((one) => statusFor(DEFAULT_STATUSES, one) === name);
  const inPlace =
    name === defaultStatus(DEFAULT_STATUSES) ? defaultStatus(statuses) : role && statusFor(statuses, role);
  if (inPlace) return inPlace;
  if (STATUS_NAME.test(name) && name.length <= LIMITS.statusName) {
    problems.warn(
      task.where,
      `It keeps the status ${name}, and is neither ready nor closed until ${STATUSES_PATH} lists that.`,
    );
    return name;
  }
  const fallback = (task.closed !== undefined && statusFor(statuses, "done")) || defaultStatus(statuses);
  problems.warn(task.where, `"${task.status.slice(0, 40)}" cannot be a status, so it is ${fallback}.`);
  return fallback;
}
