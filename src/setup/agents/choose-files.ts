// Decides which file each slot goes into.

import fs from "node:fs";
import { dirname, join } from "node:path";
import type { IgnoreRule } from "../../git/tracked.ts";
import { otherWorktrees } from "../../git/worktrees.ts";
import type { Content } from "../../hosts/wiring.ts";
import { LogbookError } from "../../platform/errors.ts";
import { isWritable } from "../../platform/files.ts";
import { unique } from "../../platform/lists.ts";
import type { Level } from "../files/file-changes.ts";
import { hashOf } from "../files/originals.ts";
import { entryOf, type FilePlan, orNoteFault } from "../files/plan.ts";
import { ignoredByOthers, unhideable } from "../files/visibility.ts";
import { holdsContent, withContent } from "./contents/content.ts";
import { takeOut } from "./remove-entries.ts";
import type { Slot, Spot } from "./slots.ts";
import { holdsUsersSettings, planShowing } from "./unhide.ts";

export interface Destination {
  readonly slot: Slot;
  readonly spot: Spot;
  readonly level: Level;
}

/** With `shared`, into the files that the team tracks. Otherwise no tracked file changes, and no new one shows. */
export function planEntries(
  plan: FilePlan,
  slots: readonly Slot[],
  shared: boolean,
  others: readonly Slot[] = slots,
): Destination[] {
  const destinations: Destination[] = [];
  const visible = unhideable(
    plan.store.repo,
    slots.map(({ local }) => local),
  );
  const names = slots.flatMap(({ local, team }) => [local, team].flatMap((spot) => spot.inRepository ?? []));
  const ignored = ignoredByOthers(plan.store.repo, unique(names));
  const usersOwn: string[] = [];
  // All worktrees share one list of exclusions.
  const roots = [plan.store.repo, ...otherWorktrees(plan.store.repo)].map(({ root }) => root);
  const isUsersOwn = (name: string): boolean =>
    roots.some((root) => holdsUsersSettings(plan, join(root, name), name, [...slots, ...others]));
  for (const slot of slots) {
    orNoteFault(plan, () => {
      const destination = destinationOf(plan, slot, shared && !slot.isPersonal, visible);
      const { spot, level } = destination;
      const name = spot.inRepository ?? "";
      if (level === "clone" && name && isUsersOwn(name)) usersOwn.push(name);
      const isInSight = usersOwn.includes(name) && !ignored.has(name);
      if (level !== "team") put(plan, destination, isInSight ? slot.portable : slot.content);
      else if (shared) put(plan, destination, slot.portable);
      destinations.push(destination);
    });
  }
  // Otherwise each hook would run twice.
  const doubled = destinations.filter(({ slot, spot }) => slot.what === "hooks" && spot.path !== slot.local.path);
  takeOut(
    plan,
    doubled.flatMap(({ slot }) => (slot.local.isTracked ? [] : { slot, spot: slot.local, level: "clone" })),
    others,
  );
  const pathsAt = (level: Level): string[] =>
    destinations.flatMap((destination) =>
      destination.level === level && !destination.spot.isTracked ? (destination.spot.inRepository ?? []) : [],
    );
  const hidden = pathsAt("clone").filter((name) => !usersOwn.includes(name));
  planShowing(plan, [...pathsAt("team"), ...usersOwn], hidden);
  for (const name of shared ? pathsAt("team") : []) {
    const rule = ignored.get(name);
    if (rule) plan.remarks.add(ignoredRemark(name, rule));
  }
  return destinations;
}

function ignoredRemark(name: string, { source, pattern }: IgnoreRule): string {
  const path = name.replace(/\/logbook-[\w-]+\/SKILL\.md$/, "/logbook-*");
  return `git ignores ${path} (\`${pattern}\` in ${source}), so teammates will not get it. Commit it with \`git add --force ${path}\`.`;
}

export function destinationOf(plan: FilePlan, slot: Slot, shared: boolean, visible: ReadonlySet<string>): Destination {
  const { local, team, user } = slot;
  const isTeams = (spot: Spot): boolean => spot.isTracked || entryOf(plan, spot.path, "team")?.isTeams === true;
  const text = isTeams(team) ? plan.files.text(team.path) : undefined;
  if (shared || (text && !text.text.includes("getlogbook capture") && holdsContent(text, slot.content)))
    return { slot, spot: team, level: "team" };
  return isTeams(local) || visible.has(local.path)
    ? { slot, spot: user, level: "user" }
    : { slot, spot: local, level: "clone" };
}

export function put(plan: FilePlan, { spot: { path }, level }: Destination, content: Content): void {
  const [entry, bytes] = [entryOf(plan, path, level), plan.files.bytes(path)];
  const text = withContent(plan.files.text(path), content);
  if (text !== plan.files.text(path).text) requireWritable(path);
  if (content.form === "file" && entry && bytes && entry.written !== hashOf(bytes) && text !== bytes.toString())
    plan.remarks.add(`${path} has changes of yours, so it stays as it is.`);
  else plan.files.putText(path, text, { level });
}

/** Found out while planning, so that the other files are still done. */
function requireWritable(path: string): void {
  let folder = dirname(path);
  while (!fs.existsSync(folder)) folder = dirname(folder);
  // Some versions of Codex leave an empty file named .codex.
  if (!fs.statSync(folder).isDirectory()) {
    throw new LogbookError("bad-settings", `${folder} is a file, where the agent expects a folder.`, {
      hint: "Remove or rename it, and run the command again.",
    });
  }
  if (!isWritable(folder)) {
    throw new LogbookError("no-permission", `${folder} is read-only, so Logbook's entries were not added there.`, {
      hint: "Make it writable, and run the command again.",
    });
  }
}
