// An approved plan becomes queued tasks, once, however often it is delivered or revised.

import { groupBy, unique } from "../../platform/lists.ts";
import { compareText } from "../../platform/text.ts";
import type { Store } from "../../store/store.ts";
import { addTask } from "../edit/add.ts";
import { type Actor, changeTasks, type Edit, madeFrom, once, remember } from "../edit/edit.ts";
import { followSteps } from "../edit/set-status.ts";
import type { Cells } from "../model/cells.ts";
import { isClosed, isOutline, OUTLINE_SOURCE, parentsOf } from "../model/derive.ts";
import type { CaptureOptions } from "../model/inputs.ts";
import { label } from "../model/labels.ts";
import type { Task } from "../model/task.ts";
import { announcePlan } from "./announce.ts";
import { type Plan, parsePlan, type Step } from "./plan-steps.ts";
import { gistOf } from "./reworded-steps.ts";
import { fitTitle } from "./titles.ts";
import { markOf, TodoMemory } from "./todo-memory.ts";

export interface Captured {
  /** In the plan's order, with the tasks of the plan itself and its phases. */
  readonly added: readonly Task[];
  /** How many steps it has, with those whose task was deleted. */
  readonly steps: number;
  /** One line for the user, if anything was added. */
  readonly message: string | undefined;
}

interface Options extends CaptureOptions {
  /** It is one plan even if it has no title. Any other list may be of things that have nothing in common. */
  readonly isApproved?: boolean;
}

const SOURCE = "plan";

export async function capturePlan(
  store: Store,
  actor: Actor,
  markdown: string,
  options: Options = {},
): Promise<Captured> {
  const plan = parsePlan(markdown);
  if (plan.steps.length === 0) return { added: [], steps: 0, message: undefined };
  const { steps, added } = await changeTasks(store, actor, (edit) => ({
    steps: queueSteps(edit, plan, options),
    added: edit.events.flatMap(({ task, set }) => (set.created ? (edit.task(task) ?? []) : [])),
  }));
  const memory = new TodoMemory(store, actor.session);
  for (const [mark, [step, twin]] of groupBy(steps, ({ title }) => markOf(title)))
    if (step && !twin) memory.set("task", mark, step.id);
  memory.save();
  return { added, steps: steps.length, message: announcePlan(added.filter(({ outline }) => !outline)) };
}

function queueSteps(edit: Edit, plan: Plan, options: Options): { title: string; id: string }[] {
  const { tags = [], priority } = options;
  const byGist = groupBy(plan.steps, ({ title }) => gistOf(title));
  const twinOf = twinFinder(
    edit,
    plan.steps.map(({ title }) => title),
  );
  const name = gistOf(plan.title) || [...byGist.keys()].join("\n");
  const title = plan.title || fitTitle(options.title ?? "");
  const sourceOf = (kind: string): string => (title ? `${kind}: ${title}` : kind);
  const whole = titleOfWhole(plan, title, options);
  // A step that is told twice is one, unless it stands in two phases.
  const steps = groupBy(plan.steps, (step) => {
    const [gist, phase] = [gistOf(step.title), String(step.groups)];
    return String(byGist.get(gist)?.[0]?.groups) === phase ? gist : `${gist}\n${phase}`;
  });
  const above = new Set(
    [...byGist.keys()].flatMap(
      (gist) => edit.table.find(madeFrom(edit, `plan:${name}\n${gist}`)) ?? twinOf(gist) ?? [],
    ),
  );
  for (const task of above) for (const parent of parentsOf(edit, task).filter(isOutline)) above.add(parent);
  const outlines = [...above].filter(isOutline);

  /** Makes those of its groups that an earlier form of the plan has not. */
  const parentOf = ({ groups = [] }: Step): string | undefined => {
    let [parent, key] = [options.parent, `plan:${name}\n`];
    for (const [at, group] of [...(whole ? [whole] : []), ...groups].entries()) {
      const isWhole = whole !== undefined && at === 0;
      key += `\n${isWhole ? "" : gistOf(group)}`;
      const isIt = (task: Cells): boolean =>
        isWhole ? !parentsOf(edit, task).some(isOutline) : gistOf(task.value("title") ?? "") === gistOf(group);
      const task =
        edit.table.find(madeFrom(edit, key)) ??
        outlines.find(isIt) ??
        addTask(edit, { title: group, tags, priority, parent, source: sourceOf(OUTLINE_SOURCE) });
      remember(edit, key, task.id);
      parent = task.id;
    }
    return parent;
  };
  const add = (step: Step): Cells => {
    const task = addTask(edit, {
      ...step,
      tags: [...tags, ...(step.tags ?? [])],
      priority,
      parent: parentOf(step),
      source: sourceOf(SOURCE),
    });
    followSteps(edit, task);
    return task;
  };
  return [...steps].flatMap(([gist, [step]]) =>
    step ? [{ title: step.title, id: once(edit, `plan:${name}\n${gist}`, () => (twinOf(gist) ?? add(step)).id) }] : [],
  );
}

/** Of the task that holds all the steps. There is none if the caller names a parent, or one step or phase is all there is. */
function titleOfWhole({ steps }: Plan, title: string, { parent, isApproved }: Options): string | undefined {
  const [first, second] = unique(steps.map((step) => step.groups?.[0] ?? step.title));
  return parent || !second ? undefined : title || (isApproved ? fitTitle(`Plan: ${first}`) : undefined);
}

/**
 * Many plans have a step such as "Add tests", so another plan's task counts only if this one is a revision of it:
 * they share more than half their steps, and some of those are still open.
 */
function twinFinder(edit: Edit, titles: readonly string[]): (gist: string) => Cells | undefined {
  const gists = unique(titles.map(gistOf));
  const near = unique(gists.flatMap((gist) => edit.table.labelled(label("gist", gist)))).sort((a, b) =>
    compareText(a.id, b.id),
  );
  const byGist = groupBy(
    near.filter((task) => !isOutline(task)),
    (task) => gistOf(task.value("title") ?? ""),
  );
  const shared = gists.flatMap((gist) => byGist.get(gist) ?? []);
  const isOpen = (task: Cells): boolean => !isClosed(edit, task);
  const isRevision = gists.filter((gist) => byGist.has(gist)).length > gists.length / 2 && shared.some(isOpen);
  const isPlanned = (task: Cells): boolean => task.value("source")?.split(":")[0] === SOURCE;
  return (gist) => {
    const twins = byGist.get(gist) ?? [];
    return isRevision ? (twins.findLast(isOpen) ?? twins.at(-1)) : twins.find((one) => isOpen(one) && !isPlanned(one));
  };
}
