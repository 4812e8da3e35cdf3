// The difference that a plan would make to files.
import { sep } from "node:path";
import { diffTexts } from "../../git/diff-texts.ts";
import { otherWorktrees } from "../../git/worktrees.ts";
import { differs, type Level } from "../../setup/files/file-changes.ts";
import type { FilePlan } from "../../setup/files/plan.ts";
import type { Caller } from "../caller.ts";
import { repositoryOf } from "../open.ts";

export interface ChangeView {
  readonly path: string;
  readonly action: "create" | "change" | "delete";
  /** Whose file it is: this clone's, the team's or the user's. */
  readonly level: Level;
  /** The name that the file which was there is kept under. */
  readonly set_aside_as?: string | undefined;
  /** The top of its worktree, if that is another. */
  readonly worktree?: string | undefined;
  readonly diff: readonly string[];
}

export function changesOf({ store, files }: FilePlan): ChangeView[] {
  // One worktree may lie inside another.
  const roots = [store.repo, ...otherWorktrees(store.repo)]
    .map(({ root }) => root)
    .sort()
    .reverse();
  return files.all.filter(differs).map(({ path, before, after, level, setAsideAs }) => {
    const [old = "", next = ""] = [setAsideAs ? undefined : before, after].map((bytes) => bytes?.toString());
    const whole = (sign: string, text: string): string[] =>
      text
        .trimEnd()
        .split(/\r?\n/)
        .map((line) => sign + line);
    const diff = old && next ? diffTexts(store.repo, old, next) : next ? whole("+", next) : whole("-", old);
    const root = path.startsWith(store.repo.commonDir + sep)
      ? undefined
      : roots.find((top) => path.startsWith(top + sep));
    const worktree = root === store.repo.root ? undefined : root;
    const action = !after ? "delete" : before ? "change" : "create";
    return { path, action, level, set_aside_as: setAsideAs, worktree, diff };
  });
}

/** A file that could not be understood, and was left alone. */
export interface Problem {
  readonly code: string;
  readonly message: string;
  readonly hint: string;
}

/** Tells the caller of the files that the plan leaves as they are, and gives those that are at fault. */
export function tellProblems({ notify }: Caller, { remarks, faults }: FilePlan): Problem[] {
  for (const message of remarks) notify({ code: "left-alone", message, follows: true });
  for (const { code, message, hint } of faults) notify({ code, message: `${message} ${hint}`, follows: true });
  return faults.map(({ code, message, hint }) => ({ code, message, hint }));
}

/** The top of the work tree, from which a front end may show paths. */
export function rootOf(caller: Caller): string {
  return repositoryOf(caller).root;
}
