import { recordHookError } from "../../store/hook-log.ts";
import { storeDir } from "../../store/store.ts";
import { type Context, repositoryOf, storeOf } from "../context.ts";

/** Opening the store copies new commits and binds waiting notes. As a hook, it exits 0 whatever happens. */
export async function run(context: Context): Promise<void> {
  await storeOf(context)
    .catch((error: unknown) => recordHookError(storeDir(repositoryOf(context)), "post-commit", error))
    .catch(() => undefined);
}
