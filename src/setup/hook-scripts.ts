// The text of our git hooks, and how it sits in a hook file that someone else may own.

import { REWRITES_LOG } from "../anchors/rewrites.ts";
import { blockOf, withoutBlock } from "./contents/marked-block.ts";

export const GIT_HOOKS = ["post-commit", "post-rewrite"] as const;
export type GitHook = (typeof GIT_HOOKS)[number] | "pre-push";

/** What a hook file is renamed with when it cannot take a block of shell. */
export const SET_ASIDE = ".before-logbook";

/** Node starts in the background, so a commit never waits for it; and not at all for each commit of a rebase. */
export function hookLines(hook: GitHook, launch: string): string[] {
  if (hook === "pre-push") {
    // git does not tell a hook that the push is a dry run.
    const send = `(${launch} pre-push -- "$1") </dev/null >/dev/null 2>&1 &`;
    return [
      'case " $(ps -o args= -p $PPID 2>/dev/null) " in',
      '  *" --dry-run "* | *" -n "*) ;;',
      `  *) ${send} ;;`,
      "esac",
    ];
  }
  const notRebasing =
    '[ ! -d "$(git rev-parse --git-path rebase-merge)" ] && [ ! -d "$(git rev-parse --git-path rebase-apply)" ]';
  const start = `${launch} post-commit`;
  if (hook === "post-commit") return [`(${notRebasing} && ${start}) </dev/null >/dev/null 2>&1 &`];
  return [
    "logbook_rewrites=$(cat)",
    `(printf '%s\\n' "$logbook_rewrites" | sed "s/^/$1 /" >>"$(git rev-parse --git-common-dir)/logbook/${REWRITES_LOG}") 2>/dev/null || true`,
    `([ "$1" = rebase ] && ${start}) </dev/null >/dev/null 2>&1 &`,
    "# The rest of this file gets the same input.",
    "exec <<LOGBOOK_END",
    "$logbook_rewrites",
    "LOGBOOK_END",
  ];
}

/** git runs a file with no `#!` line through the shell too. */
export function isShellScript(script: string): boolean {
  return !script.includes("\0") && (!script.startsWith("#!") || /^#!.*\b(?:ba|da|k|z|a)?sh\b.*\n/.test(script));
}

const OWN_PATH = String.raw`\$\{?0|BASH_SOURCE|argv\[[01]\]|__file__|__filename|PROGRAM_NAME|import\.meta`;
const OWN_FOLDER = new RegExp(String.raw`(?:dirname|readlink -f|realpath)\W{1,8}(?:${OWN_PATH})`, "gi");

/** One program often serves several hooks, and tells them apart by the name that it was called by. */
export function mayReadItsName(script: string): boolean {
  return script.includes("\0") || new RegExp(OWN_PATH, "i").test(script.replace(OWN_FOLDER, ""));
}

/** Ours goes first, because the user's lines may end in `exit`. */
export function withBlock(script: string, lines: readonly string[]): string {
  return withoutBlock(script).replace(/^(?:#!.*\n)?/, (shebang) => shebang + blockOf(lines));
}

export const EMPTY_SCRIPT = "#!/bin/sh\n";

/** A whole hook file that runs our lines, and then the file that was set aside. */
export function wrapperScript(lines: readonly string[]): string {
  return EMPTY_SCRIPT + blockOf([...lines, `[ ! -x "$0${SET_ASIDE}" ] || exec "$0${SET_ASIDE}" "$@"`]);
}
