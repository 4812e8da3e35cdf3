// Hooks in git's config, which take no file from any other tool and run wherever `core.hooksPath` leads.
import fs from "node:fs";
import { join } from "node:path";
import { setInclude } from "../../git/config.ts";
import { OUR_HOOK_PREFIX } from "../../sharing/sync/push-hooks.ts";
import type { Store } from "../../store/store.ts";
import type { FilePlan } from "../files/plan.ts";
import { gitHookLaunch } from "../launch.ts";
import { type GitHook, hookLines } from "./our-lines.ts";

const FILE = "hooks.gitconfig";

/** git passes over an included file that is missing, so the hooks go when the store does. */
export function hookConfigPath({ dir }: Store): string {
  return join(dir, FILE);
}

function sectionFor(hook: GitHook, launch: string): string {
  // git adds the hook's arguments after the last word.
  const script = ["logbook_hook() {", ...hookLines(hook, launch), "}; logbook_hook"].join("\n");
  const value = script.replace(/[\\"]/g, "\\$&").replaceAll("\n", "\\n\\\n");
  return `[hook "${OUR_HOOK_PREFIX}${hook}"]\n\tevent = ${hook}\n\tcommand = "${value}"\n`;
}

export function planConfigHooks(plan: FilePlan, wanted: readonly GitHook[]): void {
  const sections = wanted.map((hook) => sectionFor(hook, gitHookLaunch(plan.launcher)));
  const text = ["# Logbook's git hooks. A line in .git/config includes this file.\n", ...sections].join("");
  const bytes = wanted.length > 0 ? Buffer.from(text) : undefined;
  plan.files.put(hookConfigPath(plan.store), bytes, { level: "clone", isReleased: true });
}

/** After a plan is applied: .git/config includes the file if, and only if, it exists. */
export function includeConfigHooks(store: Store): void {
  setInclude(store.repo, `logbook/${FILE}`, fs.existsSync(hookConfigPath(store)));
}
