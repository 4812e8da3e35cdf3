// Gives other worktrees the files that git does not carry there, because `setup` hid them from it.
import fs from "node:fs";
import { dirname } from "node:path";
import type { Repository } from "../../git/repository.ts";
import type { Host } from "../../hosts/host.ts";
import { HOSTS } from "../../hosts/registry.ts";
import { excludedByUs } from "../files/exclude.ts";
import { type FilePlan, inWorktree, orNoteFault } from "../files/plan.ts";
import { unhideable } from "../files/visibility.ts";
import { destinationOf, put } from "./choose-files.ts";
import { chosenAgents } from "./chosen.ts";
import { slotsOf } from "./slots.ts";

/** Only files that stay hidden are written: git would not remove a worktree that shows one, and nobody may be there to ask. */
export function planWorktree(whole: FilePlan, worktree: Repository, hosts: readonly Host[]): void {
  const plan = inWorktree(whole, worktree);
  const slots = slotsOf(worktree, plan.launcher, hosts);
  const spots = slots.map(({ local }) => local);
  const hidden = excludedByUs(
    whole,
    spots.flatMap(({ inRepository }) => inRepository ?? []),
  );
  const visible = unhideable(worktree, spots);
  for (const slot of slots.filter(({ local }) => hidden.includes(local.inRepository ?? ""))) {
    orNoteFault(plan, () => {
      const destination = destinationOf(plan, slot, false, visible);
      if (destination.level === "clone") put(plan, destination, slot.content);
    });
  }
}

/** For the plan's own worktree, which was made after `setup`. */
export function planNewWorktree(plan: FilePlan): void {
  const chosen = chosenAgents(plan.store);
  forgetRemovedWorktrees(plan);
  const hosts = HOSTS.filter(({ name }) => chosen.includes(name));
  planWorktree(plan, plan.store.repo, hosts);
}

/** Agents make and remove many, and every run looks at each settings file that is on record. */
function forgetRemovedWorktrees({ files, allOriginals: { clone } }: FilePlan): void {
  const hasLostItsFolder = (path: string): boolean =>
    clone.folders.has(dirname(path)) ? hasLostItsFolder(dirname(path)) : !fs.existsSync(dirname(path));
  for (const path of clone.files.keys())
    if (hasLostItsFolder(path)) files.put(path, undefined, { level: "clone", isReleased: true });
}
