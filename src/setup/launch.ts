// The commands by which hooks and hosts start Logbook.
import { join } from "node:path";
import type { Launch } from "../hosts/wiring.ts";
import { readOwnText, writeAtomically } from "../platform/files.ts";
import { isOnPath } from "../platform/programs.ts";
import { shellWord } from "../platform/text.ts";
import { lastingPath } from "./installation.ts";

/** The start of a shell command that runs this installation, whatever is on the PATH of whoever runs it. */
export function launchCommand(launcher: string, platform: NodeJS.Platform = process.platform): string {
  const forShell = (path: string): string => shellWord(platform === "win32" ? path.replaceAll("\\", "/") : path);
  return `${forShell(process.execPath)} ${forShell(lastingPath(launcher) ?? launcher)}`;
}

/** What to tell a person or an agent to type. */
export function cliCommand(launcher: string): string {
  return isOnPath("logbook", process.env) ? "logbook" : launchCommand(launcher);
}

const STARTER = "run";
const STARTER_PATH = `$(git rev-parse --git-common-dir)/logbook/${STARTER}`;

export function gitHookLaunch(launcher: string): string {
  return lastingPath(launcher) ? launchCommand(launcher) : `sh "${STARTER_PATH}"`;
}

const SERVER = ["mcp", "--auto"];

/**
 * For this machine's own files. The PATH is the way out when an upgrade has moved Node. If no way works a hook still
 * ends in silence, or some hosts would refuse the prompt.
 */
export function localLaunch(launcher: string, platform: NodeJS.Platform = process.platform): Launch {
  const lasting = lastingPath(launcher);
  if (!lasting) return PORTABLE_LAUNCH;
  const argv = [process.execPath, lasting];
  const hook: Launch["hook"] = (host, event) => {
    const ways = [launchCommand(launcher, platform), "logbook"];
    return [...ways.map((way) => `${way} hook ${host} ${event} 2>/dev/null`), "true"].join(" || ");
  };
  // PowerShell takes curly quotes for quotes too.
  const words = argv.map((word) => `'${word.replace(/['‘’‚‛]/g, "$&$&")}'`).join(" ");
  const powershellHook: Launch["hook"] = (host, event) =>
    `try { & ${words} hook ${host} ${event} 2>$null } catch {}; exit 0`;
  const isForWindows = platform === "win32";
  return {
    argv,
    server: [...argv, ...SERVER],
    isForWindows,
    hook,
    powershellHook,
    nativeHook: isForWindows ? powershellHook : hook,
    // cmd drops the first and the last quote of a line that starts with one.
    cmdHook: isForWindows ? (host, event) => `call "${argv.join('" "')}" hook ${host} ${event} 2>nul || exit 0` : hook,
  };
}

/**
 * git is on the PATH of every system, and runs an alias in its own sh. The setting keeps a folder that only looks like
 * a bare repository from supplying the starter.
 */
const GIT = ["git", "-c", "safe.bareRepository=explicit", "-c"];

/** sh and PowerShell read this alike. It has no double quote, which Windows PowerShell would not pass on. */
function portableHook(host: string, event: string): string {
  const call = `hook ${host} ${event}`;
  const script = `logbook ${call} 2>/dev/null || (IFS=; set -f; sh ${STARTER_PATH} ${call}) 2>/dev/null`;
  return `${GIT.join(" ")} 'alias.logbook=!${script}' logbook; exit 0`;
}

/** git adds the arguments after `last`. It starts an alias at the top of the work tree, which is undone. */
function portableArgv(last: string): string[] {
  const run = `if command -v logbook >/dev/null; then logbook "$@"; else sh "${STARTER_PATH}" "$@"; fi`;
  const script = `unset GIT_DIR GIT_WORK_TREE; cd "./$GIT_PREFIX"; run() { ${run}; }; ${last}`;
  return [...GIT, `alias.logbook=!${script}`, "logbook"];
}

/** For files that many machines share: `logbook` on the PATH, or else the installation that set this clone up. */
export const PORTABLE_LAUNCH: Launch = {
  argv: portableArgv("run"),
  // A teammate's Logbook may be too old to know the flag.
  server: [...portableArgv('serve() { run "$@" || run mcp; }; serve'), ...SERVER],
  isForWindows: false,
  hook: portableHook,
  nativeHook: portableHook,
  powershellHook: portableHook,
  cmdHook: (host, event) => `logbook hook ${host} ${event} || exit 0`,
};

export function starterPath(dir: string): string {
  return join(dir, STARTER);
}

/** `dir` is the store's. */
export function writeStarter(dir: string, launcher: string): void {
  const byPath = lastingPath(launcher) ? "" : 'command -v logbook >/dev/null && exec logbook "$@"\n';
  const script = `${byPath}exec ${launchCommand(launcher)} "$@"\n`;
  if (readOwnText(starterPath(dir)) !== script) writeAtomically(starterPath(dir), script);
}
