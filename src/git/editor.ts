import { programToStart } from "../platform/programs.ts";
import type { Repository } from "./repository.ts";
import { gitOrUndefined } from "./run.ts";

/** Opens the user's editor and waits for it. False if it failed. */
export function runEditor(repo: Repository, path: string): boolean {
  const editor = repo.env.VISUAL || repo.env.EDITOR || gitOrUndefined(repo, ["var", "GIT_EDITOR"]) || "vi";
  // The editor is a command for sh, as it is for git. As an alias it gets git's own sh, which Windows has on no PATH.
  const args = ["-c", `alias.logbook-editor=!${editor}`, "logbook-editor", path];
  const options = { cwd: repo.root, env: repo.env, stdio: "inherit" } as const;
  return process.getBuiltinModule("node:child_process").spawnSync(programToStart("git"), args, options).status === 0;
}
