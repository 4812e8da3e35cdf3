// The shell lines of our git hooks. They set no option, leave no job to `wait` for, and hand the hook's input on.

import { REWRITES_LOG } from "../../anchors/placement/rewrites.ts";
import { PUSH_MARKER, PUSHING_VARIABLE } from "../../sharing/sync/push-hooks.ts";
import { REMINDER_SCRIPT } from "../../store/reminders.ts";
import { COVERED_MARK } from "../agents/chosen.ts";

export const GIT_HOOKS = ["post-commit", "post-rewrite", "pre-push", "post-checkout"] as const;
export type GitHook = (typeof GIT_HOOKS)[number];

export function gitHooksFor(withPrePush: boolean | undefined, hasAgents = false): GitHook[] {
  return GIT_HOOKS.filter((hook) => (hook !== "pre-push" || withPrePush) && (hook !== "post-checkout" || hasAgents));
}

/** For a hook file that the whole team shares: it names no path of this machine, and is silent without Logbook. */
export const PORTABLE_LINES = {
  "post-commit": "(logbook post-commit) </dev/null >/dev/null 2>&1 &",
  "pre-push": '(logbook pre-push -- "$1") </dev/null >/dev/null 2>&1 &',
};

/** The command line of the push that ran the hook. git does not tell a hook that a push is a dry run. */
export const PUSH_COMMAND_VARIABLE = "LOGBOOK_PUSH_COMMAND";

export const COMMON_DIR = "$(git rev-parse --git-common-dir)";
const QUIETLY = "</dev/null >/dev/null 2>&1 || true";

/** Node starts in the background, so git never waits for it; and not at all for each commit of a rebase. */
export function hookLines(hook: GitHook, launch: string): string[] {
  if (hook === "pre-push") return [...reminderLines(), ...pushLines(launch)];
  if (hook === "post-checkout") return checkoutLines(launch);
  const notRebasing =
    '[ ! -d "$(git rev-parse --git-path rebase-merge)" ] && [ ! -d "$(git rev-parse --git-path rebase-apply)" ]';
  const start = `${launch} post-commit`;
  if (hook === "post-commit") return [`( (${notRebasing} && ${start}) & ) ${QUIETLY}`];
  return [
    ...withInput(`sed "s/^/$1 /" 2>/dev/null >>"${COMMON_DIR}/logbook/${REWRITES_LOG}" || true`),
    `( ([ "$1" = rebase ] && ${start}) & ) ${QUIETLY}`,
  ];
}

/**
 * Gives `command` the hook's input, and then the same to the rest of the file. Recent git starts hooks with SIGPIPE
 * ignored, so printf would complain aloud of a command that ends without reading.
 */
export function withInput(command: string): string[] {
  return [
    "logbook_input=$(cat)",
    `{ [ -z "$logbook_input" ] || printf '%s\\n' "$logbook_input" 2>/dev/null || true; } | ${command}`,
    '[ -z "$logbook_input" ] || exec <<LOGBOOK_END',
    "$logbook_input",
    "LOGBOOK_END",
  ];
}

/** This one is waited for, once in a worktree's life, because an agent may start there at once. */
function checkoutLines(launch: string): string[] {
  const isNewWorktree = `dir=$(git rev-parse --git-dir) && [ -e "$dir/commondir" ] && [ ! -e "$dir/${COVERED_MARK}" ]`;
  return [`(${isNewWorktree} && ${launch} repair) ${QUIETLY}`];
}

function reminderLines(): string[] {
  return [
    `logbook_remind="${COMMON_DIR}/logbook/${REMINDER_SCRIPT}" || true`,
    'if [ -f "$logbook_remind" ] && [ ! -t 0 ]; then',
    ...withInput('sh "$logbook_remind" || true'),
    "fi",
  ];
}

function pushLines(launch: string): string[] {
  return [
    `if [ -z "\${${PUSHING_VARIABLE}-}" ]; then`,
    "  # Sending notes runs this hook too, and two runs must not overlap.",
    `  while [ -n "$(find "${COMMON_DIR}/logbook/${PUSH_MARKER}" -mmin -1 2>/dev/null)" ]; do sleep 1; done`,
    "  (",
    "    pid=$PPID",
    "    for ancestor in 1 2 3 4; do",
    "      command=$(ps -o args= -p $pid || tr '\\0' ' ' </proc/$pid/cmdline) || break",
    '      case "$command " in *git*" push "*) break ;; esac',
    "      pid=$(($(ps -o ppid= -p $pid) + 0))",
    "    done",
    `    ${PUSH_COMMAND_VARIABLE}=$command ${launch} pre-push -- "$1" &`,
    `  ) ${QUIETLY}`,
    "fi",
  ];
}
