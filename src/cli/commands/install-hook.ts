import { join } from "node:path";
import { setFloor } from "../../notes/floor-watch.ts";
import { hookFolder, installGitHooks, removeGitHooks } from "../../setup/git-hooks.ts";
import { GIT_HOOKS } from "../../setup/hook-scripts.ts";
import { requireWriter } from "../../store/store.ts";
import { type Context, storeOf } from "../context.ts";

/** For a hook file that the whole team shares: it names no path of this machine, and is silent without Logbook. */
const PORTABLE_LINE = "(logbook post-commit) </dev/null >/dev/null 2>&1 &";

export async function run(context: Context, { remove }: { remove?: boolean }): Promise<void> {
  const store = await storeOf(context);
  requireWriter(store);
  const folder = hookFolder(store.repo);
  setFloor(store, !remove);
  if (remove)
    removeGitHooks(folder.isForeign ? { path: join(store.repo.commonDir, "hooks"), isForeign: false } : folder);
  else if (!folder.isForeign) installGitHooks(folder, context.launcher);
  const installed = !remove && !folder.isForeign;
  const json = {
    folder: folder.path,
    installed,
    hooks: installed ? GIT_HOOKS : [],
    line_to_add: remove || installed ? null : PORTABLE_LINE,
  };
  context.out.result(json, () => {
    if (remove) return ["The git hooks are removed, and commits are no longer copied. Your notes stay."];
    if (installed)
      return [
        `Installed ${GIT_HOOKS.join(" and ")} in ${folder.path}.`,
        "Each of your commits now gets a private, inferred note.",
      ];
    return [
      `Hooks are run from ${folder.path} (core.hooksPath), which is not this clone's alone, so nothing was written there.`,
      "Each of your commits still gets a private, inferred note, at the next logbook command.",
      "To have that happen at once, add this line to your post-commit hook:",
      "",
      `  ${PORTABLE_LINE}`,
    ];
  });
}
