// Decides which headings and list items of a plan are its steps. A plan often tells its work twice, as an
// approach and again as steps, so the surest telling is taken and the others are left.
import type { Entry, ItemList, Part } from "./outline.ts";
import { isBarePath } from "./titles.ts";
import { holderRank, isAction, isAside, isChecks, isRemark, leadsAside } from "./wording.ts";

export function chooseSteps(plan: Part): Entry[] {
  return firstFound(
    () => checklistSteps(plan),
    () => labelledSteps(plan),
    () => withTheirPeers(plan, stepsIn(plan, false)),
  );
}

/** Where the steps are checkboxes, so are the others that stand under no aside, whatever their headings say. */
function withTheirPeers(plan: Part, steps: Entry[]): Entry[] {
  const boxesIn = ({ lists, parts }: Entry): Entry[] => [
    ...lists.flatMap(({ lead, items }) => (leadsAside(lead) ? [] : items.filter(({ hasCheckbox }) => hasCheckbox))),
    ...parts.filter(({ title }) => !isAside(title) && !isChecks(title)).flatMap(boxesIn),
  ];
  const boxes = boxesIn(plan);
  return steps.length > 0 && steps.every((step) => boxes.includes(step)) ? boxes : steps;
}

function firstFound(...ways: (() => Entry[])[]): Entry[] {
  for (const way of ways) {
    const steps = way();
    if (steps.length > 0) return steps;
  }
  return [];
}

function listedIn({ lists, parts }: Entry): Entry[] {
  return [...lists.flatMap((list) => list.items), ...parts.flatMap(listedIn)];
}

/** Spec Kit and OpenSpec number every step of their checklists, so nothing else in such a file is one. */
function checklistSteps(plan: Part): Entry[] {
  const boxes = listedIn(plan).filter(({ hasCheckbox }) => hasCheckbox);
  const steps = boxes.filter(({ hasId }) => hasId);
  return steps.length * 2 >= boxes.length ? steps : [];
}

/** The phases and other groups that a step stands in, from the outermost. A heading such as `Steps` is none. */
export function groupsAround(plan: Entry, step: Entry, isInGroup = false): Entry[] {
  const within = [...plan.parts, ...plan.lists.flatMap(({ items }) => items)];
  const around = within.find(({ start, end }) => start < step.start && step.start < end);
  if (!around) return [];
  const { label, title } = around;
  const isNamed = label === "phase" || label === "step" || (label === "number" && step.hasId);
  const isGroup = title !== "" && (isNamed || (!isInGroup && holderRank(title) === undefined));
  return [...(isGroup ? [around] : []), ...groupsAround(around, step, isInGroup || isGroup)];
}

/** Headings that call themselves a task, step or phase, wherever they stand. */
function labelledSteps(part: Part): Entry[] {
  return part.parts.flatMap((child) => {
    if (child.label === "step") return [child];
    if (child.label === "phase") return child.isDone ? [child] : stepsOfPhase(child);
    return isAside(child.title) || isChecks(child.title) ? [] : labelledSteps(child);
  });
}

function stepsOfPhase(phase: Part): Entry[] {
  return firstFound(
    () => labelledSteps(phase),
    () => phase.parts.filter(({ label, title }) => label && !isAside(title)),
    () => heldSteps(phase),
    () => stepsOfGroup(phase),
    () => itemsOf(phase, () => true),
    () => [phase],
  );
}

/** `isHeld` says that a heading above has promised steps. */
function stepsIn(part: Part, isHeld: boolean): Entry[] {
  const parts = part.parts.filter(({ title }) => !isAside(title));
  const work = parts.filter(({ title, depth }) => !isChecks(title) || (isHeld && depth <= 6));
  const numbered = work.filter(({ label }) => label);
  return firstFound(
    () => (isHeld ? numbered.flatMap(numberedSteps) : []),
    () => heldSteps(part),
    () => numbered.flatMap(numberedSteps),
    () => itemsOf(part, ({ isSequence }) => isSequence),
    () => [
      ...itemsOf(part, (list) => isActionList(list) || work.length === 0),
      ...work.flatMap((child) => stepsOfUnnumbered(child, isHeld)),
    ],
  );
}

/** The steps under the surest of the headings, such as `Steps` or `Changes`, that has any. */
function heldSteps(part: Part): Entry[] {
  const holders = part.parts.filter(({ title }) => !isAside(title));
  const ofRank = (rank: number) => (): Entry[] =>
    holders.filter(({ title }) => holderRank(title) === rank).flatMap((holder) => stepsIn(holder, true));
  return firstFound(ofRank(0), ofRank(1), ofRank(2));
}

function numberedSteps(part: Part): Entry[] {
  const below = part.parts.filter(({ label, depth }) => label && depth <= 6);
  return below.length > 1 && !isAction(part.title) ? below : [part];
}

function stepsOfUnnumbered(part: Part, isHeld: boolean): Entry[] {
  if ((isAction(part.title) && part.title.includes(" ")) || isBarePath(part.title)) return [part];
  return firstFound(
    () => part.parts.filter(({ label, title }) => label && !isAside(title)),
    () => stepsOfGroup(part),
    () =>
      part.parts.filter(({ title }) => isAction(title) || isBarePath(title)).filter(({ title }) => !isChecks(title)),
    () => (isHeld && holderRank(part.title) === undefined ? [part] : heldSteps(part)),
  );
}

/** `Backend` only groups the work that is listed under it; `Add the route` is the work, and its list the detail. */
function stepsOfGroup(group: Entry): Entry[] {
  const saysWhat =
    group.label &&
    group.label !== "phase" &&
    group.title !== "" &&
    !isGroupName(group.title.replace(/ (?:&|and|\+) /, " "));
  if (saysWhat) return itemsOf(group, ({ items }) => items.some(({ hasCheckbox }) => hasCheckbox));
  return itemsOf(group, (list) => list.isSequence || isActionList(list));
}

function isGroupName(title: string): boolean {
  return !isBarePath(title) && (/^\S+$/.test(title) || (/^\S+ \S+$/.test(title) && !isAction(title)));
}

function isActionList({ items }: ItemList): boolean {
  return items.filter(({ title }) => isAction(title)).length * 2 >= items.length;
}

function itemsOf({ lists }: Entry, accepts: (list: ItemList) => boolean): Entry[] {
  const items = lists.filter((list) => accepts(list) && !leadsAside(list.lead)).flatMap((list) => list.items);
  return items.flatMap((item) => {
    const hasList = item.lists.length > 0;
    if (isRemark(item.title) || (hasList && isAside(item.title))) return [];
    const isGroup = item.label === "phase" || (!item.label && isGroupName(item.title));
    return isGroup && !item.isDone
      ? firstFound(
          () => stepsOfGroup(item),
          () => [item],
        )
      : [item];
  });
}
