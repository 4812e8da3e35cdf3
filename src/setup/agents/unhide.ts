// git overwrites an ignored file without a word, so a settings file is hidden only while all that it holds is ours.
import { basename, join, sep } from "node:path";
import { otherWorktrees } from "../../git/worktrees.ts";
import { HOSTS } from "../../hosts/registry.ts";
import { unique } from "../../platform/lists.ts";
import { excludedByUs, planExclusions } from "../files/exclude.ts";
import { bytesOnDisk } from "../files/file-changes.ts";
import { hashOf } from "../files/originals.ts";
import { entryOf, type FilePlan, inWorktree, orNoteFault, restoreIfUntouched } from "../files/plan.ts";
import { trackedAnywhere } from "../files/visibility.ts";
import { holdsContent, isHollow, withContent, withoutContent } from "./contents/content.ts";
import { type Slot, slotsOf } from "./slots.ts";

/** A `.local.` file is personal by its host's convention, and no team commits it. */
function mayBeCommitted(path: string): boolean {
  return /\.(?:json|toml)$/.test(path) && !basename(path).includes(".local.");
}

/** `name` is the file's from the top of its work tree, and `slots` are all that may share it. */
export function holdsUsersSettings({ files }: FilePlan, path: string, name: string, slots: readonly Slot[]): boolean {
  if (!mayBeCommitted(path) || !files.bytes(path)) return false;
  const contents = slots.flatMap(({ local, content }) => (local.inRepository === name ? content : []));
  return !isHollow(
    contents.reduce((text, content) => withoutContent({ name: path, text }, content), files.text(path).text),
  );
}

/** The settings files of this clone, in any worktree, that we may have hidden. */
export function hiddenSettingsFiles({ store, allOriginals }: FilePlan): string[] {
  return [...allOriginals.clone.files].flatMap(([path, { isTeams }]) =>
    !isTeams && mayBeCommitted(path) && !path.startsWith(store.repo.commonDir + sep) ? path : [],
  );
}

/** Shows git the hidden files that have gained the user's settings. Our commands there lose their paths. */
export function planUnhiding(plan: FilePlan): void {
  const changed = hiddenSettingsFiles(plan).filter((path) => {
    const [entry, bytes] = [entryOf(plan, path, "clone"), bytesOnDisk(path)];
    return bytes && (entry?.original !== null || entry.written !== hashOf(bytes));
  });
  if (changed.length === 0) return;
  for (const repo of [plan.store.repo, ...otherWorktrees(plan.store.repo)])
    if (!repo.bare && changed.some((path) => path.startsWith(repo.root + sep)))
      unhideIn(inWorktree(plan, repo), changed);
}

function unhideIn(plan: FilePlan, changed: readonly string[]): void {
  const { repo } = plan.store;
  const slots = slotsOf(repo, plan.launcher, HOSTS).filter(
    ({ local }) => changed.includes(local.path) && !local.isTracked,
  );
  for (const name of excludedByUs(plan, unique(slots.flatMap(({ local }) => local.inRepository ?? [])))) {
    orNoteFault(plan, () =>
      unhide(
        plan,
        name,
        slots.filter(({ local }) => local.inRepository === name),
      ),
    );
  }
}

function unhide(plan: FilePlan, name: string, slots: readonly Slot[]): void {
  const path = slots[0]?.local.path;
  if (!path || !holdsUsersSettings(plan, path, name, slots)) return;
  for (const slot of slots.filter(({ content }) => holdsContent(plan.files.text(path), content)))
    plan.files.putText(path, withContent(plan.files.text(path), slot.portable), { level: "clone" });
  planShowing(plan, [name]);
  plan.remarks.add(`${name} has settings of yours, so git no longer ignores it: a pull could have overwritten it.`);
}

/** Our copies of `shown` in other worktrees would show too, with this machine's paths in them, so they go. */
export function planShowing(plan: FilePlan, shown: readonly string[], hidden: readonly string[] = []): void {
  const wereHidden = excludedByUs(plan, shown);
  planExclusions(plan, hidden, shown);
  const worktrees = wereHidden.length > 0 ? otherWorktrees(plan.store.repo) : [];
  const copies = worktrees.flatMap(({ root }) => wereHidden.map((name) => join(root, name)));
  const tracked = trackedAnywhere(copies);
  for (const path of copies)
    if (!tracked.has(path) && entryOf(plan, path, "clone")?.original === null) restoreIfUntouched(plan, path, "clone");
}
