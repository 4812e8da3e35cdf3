// Takes our entries out of agents' files.
import fs from "node:fs";
import { join, sep } from "node:path";
import type { Content } from "../../hosts/wiring.ts";
import { groupBy } from "../../platform/lists.ts";
import { planExclusions } from "../files/exclude.ts";
import type { Level } from "../files/file-changes.ts";
import { otherClones } from "../files/originals.ts";
import { entryOf, type FilePlan, orNoteFault, restoreIfUntouched } from "../files/plan.ts";
import type { Destination } from "./choose-files.ts";
import { holdsContent, isHollow, withoutContent } from "./contents/content.ts";
import type { Slot } from "./slots.ts";

/**
 * Wherever this clone may have put these slots. A user-level file counts only if this clone changed it, and a tracked
 * one only if it did so for the team: a pull may have put the team's file in the place of ours.
 */
export function placesInUse(plan: FilePlan, slots: readonly Slot[]): Destination[] {
  return slots.flatMap((slot): Destination[] => {
    const inProject = (slot.team.path === slot.local.path ? [slot.local] : [slot.local, slot.team]).filter(
      ({ path, isTracked }) => !isTracked || entryOf(plan, path, "clone")?.isTeams,
    );
    const usesHome = entryOf(plan, slot.user.path, "user")?.clones?.includes(plan.store.dir);
    return [
      ...inProject.map((spot): Destination => ({ slot, spot, level: "clone" })),
      ...(usesHome ? [{ slot, spot: slot.user, level: "user" } as const] : []),
    ];
  });
}

/** `others` are the slots that may share a file with these, and stay. */
export function takeOut(plan: FilePlan, destinations: readonly Destination[], others: readonly Slot[]): void {
  const emptied: string[] = [];
  for (const [path, here] of groupBy(destinations, ({ spot }) => spot.path)) {
    const leaving = here.map(({ slot }) => slot);
    const staying = others.filter(
      (slot) => !leaving.includes(slot) && [slot.local, slot.team, slot.user].some((spot) => spot.path === path),
    );
    // Where it is only a copy of the project's file, nobody expects to hear of it.
    const isOnlyPlace = ({ what, local, team }: Slot): boolean =>
      what !== "skills" && ![local, team].some((spot) => entryOf(plan, spot.path, "clone"));
    if (otherClones(entryOf(plan, path, "user"), plan.store).length > 0 && leaving.every(isOnlyPlace))
      plan.remarks.add(`${path} stays, because another clone of yours uses it.`);
    const contentsOf = (slots: readonly Slot[]): Content[] => slots.map(({ content }) => content);
    orNoteFault(plan, () => clearFile(plan, path, here[0]?.level ?? "clone", contentsOf(leaving), contentsOf(staying)));
    if (plan.files.all.some((file) => file.path === path && file.isReleased))
      emptied.push(here[0]?.spot.inRepository ?? "");
  }
  const shown = emptied.filter((name) => !isInOtherWorktree(plan, name));
  if (shown.length > 0) planExclusions(plan, [], shown);
}

/** All worktrees share one list of exclusions. */
function isInOtherWorktree({ store, allOriginals }: FilePlan, name: string): boolean {
  return [...allOriginals.clone.files].some(
    ([path, { isTeams }]) =>
      !isTeams && path !== join(store.repo.root, name) && path.endsWith(join(sep, name)) && fs.existsSync(path),
  );
}

export function clearFile(
  plan: FilePlan,
  path: string,
  level: Level,
  leaving: readonly Content[],
  staying: readonly Content[],
): void {
  const { files, store } = plan;
  const entry = entryOf(plan, path, level);
  const leaveAsItIs = (): void => files.put(path, files.bytes(path), { level, isReleased: true });
  if (otherClones(entry, store).length > 0) {
    leaveAsItIs();
    return;
  }
  // A file that we never wrote is not worth an error if it does not parse.
  if (!entry && !files.bytes(path)?.includes("logbook")) return;
  const isReleased = !staying.some((content) => holdsContent(files.text(path), content));
  if (isReleased && restoreIfUntouched(plan, path, level)) return;
  if (!files.bytes(path) || (entry && leaving.some(({ form }) => form === "file"))) {
    if (files.bytes(path)) plan.remarks.add(`${path} has changes of yours, so it stays.`);
    leaveAsItIs();
    return;
  }
  let { text } = files.text(path);
  for (const content of leaving) text = withoutContent({ name: path, text }, content);
  if (text === files.text(path).text && !entry) return;
  if (isHollow(text) && !entry?.original) files.put(path, undefined, { level, isReleased });
  else files.putText(path, text, { level, isReleased });
}
