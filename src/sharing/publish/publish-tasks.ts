// Tasks take the same way out as notes. Changes with no free text take it at each sync, with nobody asked.

import { sha256 } from "../../platform/hash.ts";
import { unique } from "../../platform/lists.ts";
import { recordIdOf, timeOfId } from "../../store/formats/ids.ts";
import { readFromShelf } from "../../store/private-log.ts";
import { holds, type OwnState, readOwnState } from "../../store/refs/own-state.ts";
import { openStore, type Store } from "../../store/store.ts";
import type { Cells } from "../../tasks/model/cells.ts";
import type { Change } from "../../tasks/model/fields.ts";
import type { Statuses } from "../../tasks/model/statuses.ts";
import type { TaskReader } from "../../tasks/storage/backlog.ts";
import { withTasks } from "../../tasks/storage/cached-views.ts";
import { changesForSync, taskNamedBy, unpublishedChanges } from "../../tasks/storage/unpublished.ts";
import { ownRules } from "../../trust/secrets/own-rules.ts";
import type { PublishOptions } from "./outgoing-note.ts";
import { outgoingRecords, type PlannedRecord, type TaskPublisher } from "./outgoing-task.ts";
import { policyForPublishing } from "./policy-check.ts";
import {
  changedSincePreview,
  checkUnchanged,
  type Ground,
  groundOf,
  type PublishPlan,
  planPublish,
  previewOf,
  writePreviewed,
} from "./publish.ts";
import { redactText } from "./redact.ts";
import { newIdsFor, reissueNote } from "./reissue.ts";
import { slugGuard } from "./safe-slugs.ts";
import { commitGuard } from "./task-commits.ts";
import { recordTouchedFiles } from "./task-files.ts";

interface TaskOptions extends PublishOptions {
  /** Also the text that a review kept private. */
  readonly withKept?: boolean;
}

export interface TaskPlan extends PublishPlan {
  readonly options: TaskOptions;
  readonly records: readonly PlannedRecord[];
  readonly tasks: readonly { readonly id: string; readonly slug: string }[];
  /** Private tasks that these have as a parent or a blocker. Each tie goes out once that task does. */
  readonly withheld: readonly string[];
}

export function publisherOf(
  store: Store,
  state: OwnState,
  { allowTable }: PublishOptions,
  policy = policyForPublishing(store),
): TaskPublisher {
  const made = new Map<string, number>();
  // Derived, so that the preview and the write agree on it. Readers remember a tombstone, so a purged id is passed over.
  const idOf: TaskPublisher["idOf"] = (changes) => {
    const time = changes.reduce((latest, { event }) => Math.max(latest, timeOfId(event)), 0);
    // A tag's cell is named by its text, of which not even a hash may leave.
    const parts = changes.map(({ event, field, item }) => event + field + (field === "tag" ? "" : item));
    const base = `${state.writer.device} ${parts}`;
    const twins = (made.get(base) ?? 0) + 1;
    made.set(base, twins);
    let id = recordIdOf(time, sha256(`${base} ${twins}`));
    while (holds(state, "tombstones", id)) id = recordIdOf(time, sha256(id));
    return id;
  };
  return { policy, rules: ownRules(store, policy), allowTable, idOf };
}

/** Writes nothing to git. A task's decisions go with it, unless they are kept private, or `notes` says which go instead. */
export async function planTaskPublish(
  store: Store,
  wanted: readonly string[],
  options: TaskOptions,
  notes?: readonly string[],
): Promise<TaskPlan> {
  const ground = groundOf(store);
  const { decisions, ...ofTasks } = await planRecords(store, ground, wanted, options);
  const goesAlong = (id: string): boolean => {
    const note = readFromShelf(store, "private", id);
    return typeof note === "object" ? !note.keptPrivate : note !== undefined;
  };
  return { ...(await planPublish(store, notes ?? decisions.filter(goesAlong), options, ground)), ...ofTasks, options };
}

type PlannedTasks = Pick<TaskPlan, "records" | "tasks" | "withheld"> & { readonly decisions: readonly string[] };

async function planRecords(
  store: Store,
  { state, policy }: Ground,
  wanted: readonly string[],
  options: TaskOptions,
): Promise<PlannedTasks> {
  const plan = (backlog: TaskReader): Promise<PlannedTasks> =>
    recordsOf(backlog, publisherOf(store, state, options, policy), wanted, options);
  // Most have no claim and no decision, and so nothing to bring up to date first.
  const isPlain = (task: Cells): boolean => task.items("claim").length + task.items("decision").length === 0;
  const planned = await withTasks(store, {}, (backlog) =>
    wanted.every((name) => isPlain(backlog.names.require(name))) ? plan(backlog) : undefined,
  );
  if (planned) return planned;
  await recordTouchedFiles(store, wanted);
  await reissueDecisions(store, state, wanted);
  return withTasks(store, {}, plan);
}

async function recordsOf(
  backlog: TaskReader,
  publisher: TaskPublisher,
  wanted: readonly string[],
  { withKept }: TaskOptions,
): Promise<PlannedTasks> {
  const { table, names } = backlog;
  const tasks = new Set(wanted.map((name) => names.require(name)));
  const renamed = [...tasks].filter((task) =>
    unpublishedChanges(task, { withKept }).some(({ field }) => field === "slug"),
  );
  const guard = slugGuard(backlog, publisher.rules, new Set(renamed));
  const guardCommits = commitGuard(backlog, { isPreviewed: true });
  const [records, withheld, decisions]: [PlannedRecord[], string[], string[]] = [[], [], []];
  for (const task of tasks) {
    const changes: Change[] = [];
    for (const change of guardCommits(task, unpublishedChanges(task, { withKept }))) {
      if (change !== task.get("status") && (await isDeniedStatus(publisher, change))) continue;
      const other = table.get(taskNamedBy(change) ?? task.id);
      if (other && (other.isShared || tasks.has(other))) changes.push(await guard(change));
      else if (other?.exists && change.value !== null) withheld.push(names.slugOf(other));
    }
    decisions.push(...changes.flatMap(({ field, item, value }) => (field === "decision" && value ? [item] : [])));
    const slug = String(changes.find(({ field }) => field === "slug")?.value ?? names.slugOf(task));
    const ties = new Map(changes.flatMap((one) => taskNamedBy(one) ?? []).map((id) => [id, names.slugOf({ id })]));
    records.push(...(await outgoingRecords(publisher, { task: task.id, slug, ties }, changes)));
  }
  return {
    decisions,
    records,
    tasks: [...tasks].map((task) => ({ id: task.id, slug: names.slugOf(task) })),
    withheld: unique(withheld),
  };
}

/** A task must name its purged decisions by the ids that they will go out under. */
async function reissueDecisions(store: Store, state: OwnState, wanted: readonly string[]): Promise<void> {
  const ties = await withTasks(store, {}, ({ names }) =>
    wanted.flatMap((name) => names.require(name).items("decision")).filter(({ record }) => !record),
  );
  const newIds = newIdsFor(
    store,
    state,
    ties.map(({ item }) => item),
  );
  for (const [from, to] of newIds) await reissueNote(store, from, to);
}

/** Writes the changes that were previewed, or nothing. A sync may have sent the wordless ones meanwhile. */
export async function applyTaskPublish(store: Store, plan: TaskPlan): Promise<void> {
  const ids = plan.tasks.map(({ id }) => id);
  const saying = ({ task, changes }: PlannedRecord): string[] => changes.map((one) => task + JSON.stringify(one));
  const previewed = new Set(plan.records.flatMap(saying));
  const current = openStore(store.repo);
  const ground = groundOf(current);
  const { records } = await planRecords(current, ground, ids, plan.options);
  const changed = records.find((record) => saying(record).some((change) => !previewed.has(change)));
  if (changed) throw changedSincePreview(`Task ${changed.slug}`);
  await checkUnchanged(current, ground, plan);
  await writePreviewed(store, { ...plan, records }, ground.state);
}

/** How many tasks had any. */
export async function publishWordless(store: Store, statuses: Statuses): Promise<number> {
  const state = readOwnState(store);
  const records = await withTasks(store, { statuses }, async (backlog) => {
    const [publisher, guardCommits] = [publisherOf(store, state, {}), commitGuard(backlog, { isPreviewed: false })];
    const planned: PlannedRecord[] = [];
    for (const task of backlog.totals.unsynced.flatMap((id) => backlog.table.get(id) ?? [])) {
      const changes: Change[] = [];
      for (const change of guardCommits(task, changesForSync(backlog.table, task)))
        if (!(await isDeniedStatus(publisher, change))) changes.push(change);
      planned.push(...(await outgoingRecords(publisher, { task: task.id, slug: backlog.names.slugOf(task) }, changes)));
    }
    return planned;
  });
  await writePreviewed(store, { ...previewOf(store, state, []), records });
  return unique(records.map(({ task }) => task)).length;
}

/** A team may have named a status with a word that this clone must not send. */
async function isDeniedStatus({ rules }: TaskPublisher, { field, value }: Change): Promise<boolean> {
  return field === "status" && (await redactText(String(value), rules)).kinds.length > 0;
}
