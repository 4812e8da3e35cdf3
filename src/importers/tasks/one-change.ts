// Runs an import's work as one change to the tasks.
import type { Store } from "../../store/store.ts";
import { type Actor, changeTasks, type Edit } from "../../tasks/edit/edit.ts";
import { type Run, Tally } from "../imported.ts";
import { Problems } from "../problems.ts";

/** Ends a preview, which does the real work so that it finds every fault. Nothing is saved of work that throws. */
class Rehearsed extends Error {}

/** The work may run twice, so each try counts for itself, and only the last is added to `run`. */
export async function inOneChange(
  store: Store,
  actor: Actor,
  run: Run,
  work: (edit: Edit, run: Run) => void,
): Promise<void> {
  const fresh = (): Run => ({ ...run, tally: new Tally(), problems: new Problems() });
  let last = fresh();
  await changeTasks(store, actor, (edit) => {
    last = fresh();
    work(edit, last);
    if (run.isPreview) throw new Rehearsed();
  }).catch((error: unknown) => {
    if (!(error instanceof Rehearsed)) throw error;
  });
  run.tally.add(last.tally);
  for (const problem of last.problems.list) run.problems.list.push(problem);
}
