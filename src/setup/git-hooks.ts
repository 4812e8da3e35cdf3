// Installs and removes our git hooks as a guest: the user's own keep their arguments, input and exit code.
import fs from "node:fs";
import { isAbsolute, join, relative } from "node:path";
import { gitPath } from "../git/config.ts";
import type { Repository } from "../git/repository.ts";
import { ifPresent } from "../platform/files.ts";
import { hasBlock, withoutBlock } from "./contents/marked-block.ts";
import { bytesOnDisk, type Traits } from "./files/draft.ts";
import type { Plan } from "./files/plan.ts";
import {
  EMPTY_SCRIPT,
  GIT_HOOKS,
  type GitHook,
  hookLines,
  isShellScript,
  mayReadItsName,
  SET_ASIDE,
  withBlock,
  wrapperScript,
} from "./hook-scripts.ts";
import { launchCommand } from "./launch.ts";

export interface HookFolder {
  readonly path: string;
  /** `core.hooksPath` leads out of .git, to files that may be tracked or shared with other repositories. */
  readonly isForeign: boolean;
}

/** The last is the Python tool's. */
export const HOOK_FILES = [...GIT_HOOKS, "pre-push", "post-merge"];

/** For a hook file that the whole team shares: it names no path of this machine, and is silent without Logbook. */
export const PORTABLE_LINES = {
  "post-commit": "(logbook post-commit) </dev/null >/dev/null 2>&1 &",
  "pre-push": '(logbook pre-push -- "$1") </dev/null >/dev/null 2>&1 &',
};

export function hookFolder(repo: Repository): HookFolder {
  const path = gitPath(repo, "hooks");
  const inside = relative(repo.commonDir, ifPresent(() => fs.realpathSync.native(path)) ?? path);
  return { path, isForeign: inside.startsWith("..") || isAbsolute(inside) };
}

/** Where hooks of ours can be, even if `core.hooksPath` has led elsewhere since. */
export function ownHookFolder(repo: Repository): string {
  const { path, isForeign } = hookFolder(repo);
  return isForeign ? join(repo.commonDir, "hooks") : path;
}

/** latin1 maps bytes to characters one to one, so the user's lines are written back exactly, in any encoding. */
function scriptAt(path: string): string | undefined {
  return bytesOnDisk(path)?.toString("latin1");
}

function putScript({ draft }: Plan, path: string, script: string | undefined, traits: Partial<Traits>): void {
  draft.put(path, script === undefined ? undefined : Buffer.from(script, "latin1"), {
    level: "clone",
    isScript: true,
    ...traits,
  });
}

/** The hooks whose file has our block. */
export function installedGitHooks(folder: HookFolder): GitHook[] {
  return [...GIT_HOOKS, "pre-push" as const].filter((hook) => {
    const script = scriptAt(join(folder.path, hook)) ?? "";
    return hasBlock(script) && !script.includes("-m getlogbook");
  });
}

/** Exactly `wanted` get our block. */
export function planGitHooks(plan: Plan, folder: string, wanted: readonly GitHook[]): void {
  for (const name of HOOK_FILES) {
    const hook = wanted.find((candidate) => candidate === name);
    if (hook) addBlock(plan, join(folder, name), hook);
    else removeBlock(plan, join(folder, name));
  }
}

function addBlock(plan: Plan, path: string, hook: GitHook): void {
  const lines = hookLines(hook, launchCommand(plan.launcher)).map((line) => Buffer.from(line).toString("latin1"));
  const stat = fs.lstatSync(path, { throwIfNoEntry: false });
  const script = scriptAt(path) ?? EMPTY_SCRIPT;
  // A link may lead to a tracked file, and a hook that is not executable was switched off.
  const isRunnable = stat?.isFile() && (process.platform === "win32" || (stat.mode & 0o100) !== 0);
  // A run that was killed may have set the user's hook aside, and not yet put the wrapper in its place.
  const lacksWrapper = !stat && fs.lstatSync(path + SET_ASIDE, { throwIfNoEntry: false }) !== undefined;
  if (isWrapper(path) || lacksWrapper) putScript(plan, path, wrapperScript(lines), {});
  else if (!stat || (isRunnable && isShellScript(script))) putScript(plan, path, withBlock(script, lines), {});
  else if (mayReadItsName(script)) plan.remarks.add(leftAlone(path, hook));
  else putScript(plan, path, wrapperScript(lines), { setAsideAs: path + SET_ASIDE });
}

function leftAlone(path: string, hook: GitHook): string {
  const instead =
    hook === "pre-push"
      ? `For auto-push, have it run: ${PORTABLE_LINES[hook]}`
      : "The next logbook command catches up on your commits.";
  return `${path} may depend on its own name, so it stays as it is. ${instead}`;
}

export function isWrapper(path: string): boolean {
  const script = scriptAt(path) ?? "";
  return script.includes(SET_ASIDE) && withoutBlock(script) === EMPTY_SCRIPT;
}

function removeBlock(plan: Plan, path: string): void {
  const script = scriptAt(path) ?? "";
  if (!hasBlock(script) || fs.lstatSync(path).isSymbolicLink()) return;
  const rest = withoutBlock(script);
  // The Python tool's block is kept on record, so that `uninstall` can bring it back.
  const isReleased = !script.includes("-m getlogbook");
  if (isWrapper(path) && fs.lstatSync(path + SET_ASIDE, { throwIfNoEntry: false }))
    putScript(plan, path, scriptAt(path + SET_ASIDE), { backFrom: path + SET_ASIDE, isReleased });
  else putScript(plan, path, rest === EMPTY_SCRIPT ? undefined : rest, { isReleased });
}
