// Installs and removes our git hooks as a guest: the user's own keep their arguments, input and exit code.
import fs from "node:fs";
import { isAbsolute, join, relative } from "node:path";
import { gitPath } from "../git/config.ts";
import type { Repository } from "../git/repository.ts";
import { ifPresent, writeAtomically } from "../platform/files.ts";
import {
  EMPTY_SCRIPT,
  GIT_HOOKS,
  type GitHook,
  hasBlock,
  hookLines,
  isShellScript,
  SET_ASIDE,
  withBlock,
  withoutBlock,
  wrapperScript,
} from "./hook-scripts.ts";
import { launchCommand } from "./install.ts";

export interface HookFolder {
  readonly path: string;
  /** `core.hooksPath` leads out of .git, to files that may be tracked or shared with other repositories. */
  readonly isForeign: boolean;
}

/** The Python tool also put blocks in these. */
const PYTHON_HOOKS = ["pre-push", "post-merge"];

export function hookFolder(repo: Repository): HookFolder {
  const path = gitPath(repo, "hooks");
  const inside = relative(repo.commonDir, ifPresent(() => fs.realpathSync.native(path)) ?? path);
  return { path, isForeign: inside.startsWith("..") || isAbsolute(inside) };
}

/** latin1 maps bytes to characters one to one, so the user's lines are written back exactly, in any encoding. */
function readScript(path: string): string | undefined {
  return ifPresent(() => fs.readFileSync(path, "latin1"));
}

function writeScript(path: string, script: string): void {
  writeAtomically(path, Buffer.from(script, "latin1"), 0o777);
}

/** The hooks whose file has our block. */
export function installedGitHooks(folder: HookFolder): GitHook[] {
  return GIT_HOOKS.filter((hook) => {
    const script = readScript(join(folder.path, hook)) ?? "";
    return hasBlock(script) && !script.includes("-m getlogbook");
  });
}

export function installGitHooks(folder: HookFolder, launcher: string): void {
  removeGitHooks(folder);
  for (const hook of GIT_HOOKS) {
    const path = join(folder.path, hook);
    const lines = hookLines(hook, launchCommand(launcher)).map((line) => Buffer.from(line).toString("latin1"));
    const stat = fs.lstatSync(path, { throwIfNoEntry: false });
    const script = readScript(path) ?? EMPTY_SCRIPT;
    // A link may lead to a tracked file, and a hook that is not executable was switched off.
    const isRunnable = stat?.isFile() && (process.platform === "win32" || (stat.mode & 0o100) !== 0);
    if (!stat || (isRunnable && isShellScript(script))) {
      writeScript(path, withBlock(script, lines));
    } else {
      fs.renameSync(path, path + SET_ASIDE);
      writeScript(path, wrapperScript(lines));
    }
  }
}

export function removeGitHooks(folder: HookFolder): void {
  for (const hook of [...GIT_HOOKS, ...PYTHON_HOOKS]) {
    const path = join(folder.path, hook);
    const script = readScript(path) ?? "";
    if (!hasBlock(script) || fs.lstatSync(path).isSymbolicLink()) continue;
    const rest = withoutBlock(script);
    if (rest !== EMPTY_SCRIPT) writeScript(path, rest);
    else if (script.includes(SET_ASIDE) && fs.lstatSync(path + SET_ASIDE, { throwIfNoEntry: false }))
      fs.renameSync(path + SET_ASIDE, path);
    else fs.rmSync(path);
  }
}
