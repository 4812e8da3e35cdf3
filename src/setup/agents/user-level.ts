// A second copy of the hooks, in the user's own settings. It serves the sessions that load no file of this clone:
// those that start in a folder above it, and those in a worktree that the agent made with git's hooks off.
import { asLogbookError } from "../../platform/errors.ts";
import type { FilePlan } from "../files/plan.ts";
import { trackedAnywhere } from "../files/visibility.ts";
import { type Destination, put } from "./choose-files.ts";
import { placesInUse, takeOut } from "./remove-entries.ts";
import type { Slot } from "./slots.ts";

const WITHOUT = "Sessions that start outside this clone's worktrees get no notes.";

/** `destinations` are where the slots went. Unless `isWanted` says so, a file that some repository tracks stays as it is. */
export function planUserCopies(
  plan: FilePlan,
  destinations: readonly Destination[],
  isWanted: boolean | undefined,
): void {
  // A host that has no settings of its own yet has never been run.
  const needsCopy = ({ what, isAlsoUsers, user }: Slot): boolean =>
    what === "hooks" || Boolean(isAlsoUsers && plan.files.bytes(user.path));
  const slots = destinations.flatMap(({ slot, level }) => (level !== "user" && needsCopy(slot) ? slot : []));
  if (isWanted === false) {
    const copies = placesInUse(plan, slots).filter(({ level }) => level === "user");
    const staying = destinations.flatMap(({ slot, level }) => (level === "user" ? slot : []));
    takeOut(plan, copies, staying);
    return;
  }
  const tracked = trackedAnywhere(isWanted ? [] : slots.map(({ user }) => user.path));
  for (const slot of slots) {
    const { path } = slot.user;
    try {
      if (!tracked.has(path)) put(plan, { slot, spot: slot.user, level: "user" }, slot.content);
      else
        plan.remarks.add(`git tracks ${path}, so it stays as it is. ${WITHOUT} --user-hooks changes it all the same.`);
    } catch (error) {
      plan.remarks.add(`${asLogbookError(error).message} ${WITHOUT}`);
    }
  }
}
