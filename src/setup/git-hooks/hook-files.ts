// Puts our lines into hook files as a guest: what is there keeps its arguments, input and exit code.
import fs from "node:fs";
import { join, relative, sep } from "node:path";
import { isLfsHook } from "../../git/lfs.ts";
import { blockOf, hasBlock, withoutBlock } from "../../platform/marked-block.ts";
import { shellWord } from "../../platform/text.ts";
import { EMPTY_SCRIPT, SET_ASIDE } from "../../sharing/sync/push-hooks.ts";
import type { Traits } from "../files/file-changes.ts";
import type { FilePlan } from "../files/plan.ts";
import { gitHookLaunch } from "../launch.ts";
import { copiesOf, isExecutable, isPythonTools, scriptAt } from "./folder.ts";
import {
  afterLfsHook,
  hooksOwedToLfs,
  LFS_HOOKS,
  lfsLines,
  UNSENT,
  unsentAdvice,
  unsentMarker,
  withoutPadding,
} from "./lfs.ts";
import { COMMON_DIR, GIT_HOOKS, type GitHook, hookLines, PORTABLE_LINES, withInput } from "./our-lines.ts";
import { isShellScript, mayReadItsName } from "./their-scripts.ts";

/** The last is the Python tool's. */
export const HOOK_FILES = [...GIT_HOOKS, "post-merge"];

interface Hook {
  readonly plan: FilePlan;
  readonly folder: string;
  readonly name: string;
  /** Undefined where our lines are to be taken out. */
  readonly lines: readonly string[] | undefined;
  /** What LFS would have written, had our file not been in its way. */
  readonly lfsScript: string | undefined;
}

/** Exactly `wanted` get our lines. Without `mayCreate`, a hook whose file someone has deleted stays deleted. */
export function planHookFiles(plan: FilePlan, folder: string, wanted: readonly GitHook[], mayCreate: boolean): void {
  const inPlaceOf = (name: string): string[] =>
    copiesOf(folder, name)
      .flatMap(({ path, runs }) => (runs ? (scriptAt(path) ?? []) : []))
      .filter(isOnlyOurs);
  const isInTheWay = LFS_HOOKS.flatMap(inPlaceOf).length > 0;
  const owed = isInTheWay || mayCreate ? hooksOwedToLfs(plan.store.repo) : new Map<string, string>();
  if (owed.size > 0 && inPlaceOf("pre-push").some((script) => !script.includes("git lfs"))) noteUnsent(plan);
  for (const name of HOOK_FILES) {
    const hook = wanted.find((candidate) => candidate === name);
    const lines = hook && hookLines(hook, gitHookLaunch(plan.launcher));
    planHook({ plan, folder, name, lines, lfsScript: owed.get(name) }, mayCreate);
  }
  // LFS stops at the first hook that it cannot install.
  for (const [name, script] of isInTheWay ? owed : []) {
    const path = join(folder, name);
    if (!plan.files.bytes(path) && !exists(path)) put(plan, path, script, { isReleased: true });
  }
}

function noteUnsent(plan: FilePlan): void {
  plan.files.put(unsentMarker(plan.store), Buffer.from(`${UNSENT}\n`), { level: "clone", isReleased: true });
  plan.remarks.add(`${UNSENT} ${unsentAdvice(plan.store)}`);
}

function planHook(hook: Hook, mayCreate: boolean): void {
  const own = join(hook.folder, hook.name);
  const copies = copiesOf(hook.folder, hook.name);
  const home = copies.find(({ runs }) => runs)?.path ?? own;
  for (const { path } of copies) rewrite(path === home ? hook : { ...hook, lines: undefined }, path);
  if (!hook.lines || copies.some(({ path }) => path === home)) return;
  if (exists(own)) addTo(hook, own);
  else if (mayCreate) rewrite(hook, own);
}

function exists(path: string): boolean {
  return fs.lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

function isOnlyOurs(script: string): boolean {
  return hasBlock(script) && withoutBlock(script) === EMPTY_SCRIPT && !script.includes(SET_ASIDE);
}

function isWrapper(script: string): boolean {
  return script.includes(SET_ASIDE) && !withoutBlock(script).includes(SET_ASIDE);
}

/** Our own lines are UTF-8 among the file's bytes. */
function asBytes(lines: readonly string[]): string[] {
  return lines.map((line) => Buffer.from(line).toString("latin1"));
}

function put({ files }: FilePlan, path: string, script: string | undefined, traits: Partial<Traits> = {}): void {
  const bytes = script === undefined ? undefined : Buffer.from(script, "latin1");
  files.put(path, bytes, { level: "clone", isScript: true, ...traits });
}

/** A file that has our block, that is a shell script, or that is yet to be made. */
function rewrite(hook: Hook, path: string): void {
  const { plan, name, lines, lfsScript } = hook;
  const script = scriptAt(path);
  const aside = join(hook.folder, name + SET_ASIDE);
  if (script !== undefined && isWrapper(script) && exists(aside)) {
    rewrap(hook, path, withoutBlock(script));
    return;
  }
  const theirs = withoutPadding(withoutBlock(script ?? EMPTY_SCRIPT));
  const handsOver = theirs === EMPTY_SCRIPT && lfsScript !== undefined;
  const rest = handsOver ? lfsScript : theirs;
  // The Python tool's block is kept on record, so that `uninstall` can bring it back.
  const isReleased = handsOver || (!lines && !isPythonTools(script ?? ""));
  if (!lines) put(plan, path, rest === EMPTY_SCRIPT ? undefined : rest, { isReleased });
  else if (isLfsHook(rest)) put(plan, path, afterLfsHook(rest, asBytes(lines)), { isReleased });
  else {
    // Someone may have added their lines to a file that we made.
    const isMadeByUs = rest === EMPTY_SCRIPT || (script?.includes("git lfs") && !rest.includes("lfs"));
    put(
      plan,
      path,
      withBlockFirst(rest, [...lines, ...(isMadeByUs && LFS_HOOKS.includes(name) ? lfsLines(name) : [])]),
    );
  }
}

/** Ours goes first, because the user's lines may end in `exit`. */
function withBlockFirst(script: string, lines: readonly string[]): string {
  return script.replace(/^(?:#!.*\n)?/, (shebang) => shebang + blockOf(asBytes(lines)));
}

/** `rest` has any lines that someone has added to the wrapper. */
function rewrap(hook: Hook, path: string, rest: string): void {
  const aside = join(hook.folder, hook.name + SET_ASIDE);
  const theirs = scriptAt(aside) ?? "";
  const canWrap = hook.lines && isExecutable(aside) && !mayReadItsName(theirs);
  if (canWrap || rest !== EMPTY_SCRIPT) {
    put(hook.plan, path, withBlockFirst(rest, wrapperLines(hook, rest === EMPTY_SCRIPT)));
    return;
  }
  put(hook.plan, path, theirs, { backFrom: aside, isReleased: true });
  if (hook.lines) hook.plan.remarks.add(leftAlone(hook, path, "may depend on its own name"));
}

/** A hook manager may rename the wrapper, or move it, so it finds the user's hook without its own name. */
function wrapperLines({ plan, folder, name, lines = [] }: Hook, isAlone: boolean): string[] {
  const fromCommonDir = shellWord(relative(plan.store.repo.commonDir, folder).split(sep).join("/"));
  return [
    ...lines,
    `logbook_hook="$(dirname "$0")/${name}${SET_ASIDE}"`,
    `[ -e "$logbook_hook" ] || logbook_hook="${COMMON_DIR}"/${fromCommonDir}/${name}${SET_ASIDE}`,
    ...(isAlone
      ? ['[ ! -x "$logbook_hook" ] || exec "$logbook_hook" "$@"']
      : withInput('{ [ ! -x "$logbook_hook" ] || "$logbook_hook" "$@"; } || exit')),
  ];
}

/** A file that has nothing of ours yet. */
function addTo(hook: Hook, path: string): void {
  const { plan } = hook;
  const script = scriptAt(path) ?? "";
  const aside = path + SET_ASIDE;
  const leave = (reason: string): void => void plan.remarks.add(leftAlone(hook, path, reason));
  if (!isExecutable(path)) leave("is switched off");
  // A link may lead to a tracked file.
  else if (fs.lstatSync(path).isFile() && isShellScript(script)) rewrite(hook, path);
  else if (mayReadItsName(script)) leave("may depend on its own name");
  else if (exists(aside) && scriptAt(aside) !== script) leave(`cannot be renamed, because ${aside} exists`);
  else put(plan, path, withBlockFirst(EMPTY_SCRIPT, wrapperLines(hook, true)), { setAsideAs: aside });
}

function leftAlone({ name }: Hook, path: string, reason: string): string {
  const instead =
    name === "pre-push"
      ? `For auto-push, have it run: ${PORTABLE_LINES[name]}`
      : "The next logbook command catches up on your commits.";
  return `${path} ${reason}, so it stays as it is. ${instead}`;
}
