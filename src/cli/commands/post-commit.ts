import { recordHookError, recordHookRun } from "../../store/hook-log.ts";
import { storeDir, writerOf } from "../../store/store.ts";
import { type Context, repositoryOf, storeOf } from "../context.ts";

/** Opening the store copies new commits and binds waiting notes. As a hook, it exits 0 whatever happens. */
export async function run(context: Context): Promise<void> {
  await storeOf(context)
    .then((store) => writerOf(store) && recordHookRun(store.dir, "git", "post-commit"))
    .catch((error: unknown) => recordHookError(storeDir(repositoryOf(context)), "git", "post-commit", error))
    .catch(() => undefined);
}
