import { unique } from "../../platform/lists.ts";
import { applyTaskPublish, planTaskPublish } from "../../sharing/publish/publish-tasks.ts";
import type { Task } from "../../tasks/model/task.ts";
import { withTasks } from "../../tasks/storage/cached-views.ts";
import type { Caller } from "../caller.ts";
import { checkArgument } from "../check-input.ts";
import { storeOf } from "../open-notes.ts";
import type { Plan } from "../plan.ts";
import { describePreview, type PublishPreview } from "./preview.ts";
import { type PublishOptions, requirePerson } from "./publish.ts";

/** Where one task was named, its own fields are here too. */
export interface PublishedTasks extends Partial<Task> {
  readonly ref: string;
  /** Slugs. */
  readonly published: readonly string[];
  readonly already_published: readonly string[];
  /** Those of `published` whose slug changed as they left. */
  readonly renamed?: readonly string[];
  /** The ids of the notes that went with them. */
  readonly decisions: readonly string[];
  readonly masked: readonly {
    readonly slug?: string;
    readonly id?: string;
    readonly field: string;
    readonly kind: string;
  }[];
}

/** The same as `publish`, for tasks and their decisions. */
export async function publishTasks(
  caller: Caller,
  slugs: readonly string[] | (() => Promise<readonly string[]>),
  options: PublishOptions = {},
): Promise<Plan<PublishPreview, PublishedTasks>> {
  if (typeof slugs !== "function") checkArgument("slugs", slugs, "texts");
  const store = await storeOf(caller);
  const words = ["task", "publish", ...(typeof slugs === "function" ? [] : slugs)];
  requirePerson(caller, store, words, options);
  const isNamed = typeof slugs !== "function";
  const plan = await planTaskPublish(store, isNamed ? slugs : await slugs(), { ...options, withKept: isNamed });
  const changed = unique(plan.records.map(({ task }) => task));
  for (const slug of plan.withheld)
    caller.notify({
      code: "tie-withheld",
      message: `${slug} is private, so the tie to it stays here until you publish it too.`,
    });
  async function confirm(): Promise<PublishedTasks> {
    requirePerson(caller, store, words, options);
    await applyTaskPublish(store, plan);
    const now = await withTasks(store, {}, (backlog) => backlog.inListOrder(plan.tasks.map(({ id }) => id)));
    const all = new Map(now.map((task) => [task.id, task]));
    const tasks = plan.tasks.map(({ id, slug }) => ({
      was: slug,
      slug: all.get(id)?.slug ?? slug,
      isNew: changed.includes(id),
    }));
    const renamed = tasks.flatMap(({ was, slug, isNew }) => (isNew && was !== slug ? slug : []));
    return {
      ...(plan.tasks.length === 1 ? all.get(plan.tasks[0]?.id ?? "") : {}),
      ref: plan.ref,
      published: tasks.flatMap(({ slug, isNew }) => (isNew ? slug : [])),
      already_published: tasks.flatMap(({ slug, isNew }) => (isNew ? [] : slug)),
      renamed: renamed.length > 0 ? renamed : undefined,
      decisions: plan.notes.map(({ id }) => id),
      masked: [
        ...plan.records.flatMap(({ slug, masks }) => masks.map((mask) => ({ slug, ...mask }))),
        ...plan.notes.flatMap(({ id, masks }) => masks.map((mask) => ({ id, ...mask }))),
      ],
    };
  }
  return { preview: describePreview(plan), isEmpty: changed.length === 0, confirm };
}
