// The commands by which hooks and hosts start Logbook.
import { join } from "node:path";
import type { Launch } from "../hosts/wiring.ts";
import { readOwnText, writeAtomically } from "../platform/files.ts";
import { isOnPath } from "../platform/programs.ts";
import { shellWord } from "../platform/text.ts";

/** The start of a shell command that runs this installation, whatever is on the PATH of whoever runs it. */
export function launchCommand(launcher: string, platform: NodeJS.Platform = process.platform): string {
  const forShell = (path: string): string => shellWord(platform === "win32" ? path.replaceAll("\\", "/") : path);
  return `${forShell(process.execPath)} ${forShell(launcher)}`;
}

/** What to tell a person or an agent to type. */
export function cliCommand(launcher: string): string {
  return isOnPath("logbook", process.env) ? "logbook" : launchCommand(launcher);
}

/** Each way is tried in turn. If none works the command still ends in silence, or some hosts would refuse the prompt. */
function firstThatRuns(ways: readonly string[]): Launch["hook"] {
  return (host, event) => [...ways.map((way) => `${way} hook ${host} ${event} 2>/dev/null`), "true"].join(" || ");
}

function inPowershell(argv: readonly string[]): Launch["hook"] {
  // PowerShell takes curly quotes for quotes too.
  const words = argv.map((word) => `'${word.replace(/['‘’‚‛]/g, "$&$&")}'`).join(" ");
  return (host, event) => `try { & ${words} hook ${host} ${event} 2>$null } catch {}; exit 0`;
}

/** For this machine's own files. The PATH is the way out when an upgrade has moved Node. */
export function localLaunch(launcher: string, platform: NodeJS.Platform = process.platform): Launch {
  const argv = [process.execPath, launcher];
  const hook = firstThatRuns([launchCommand(launcher, platform), "logbook"]);
  const powershellHook = inPowershell(argv);
  return { argv, hook, powershellHook, nativeHook: platform === "win32" ? powershellHook : hook };
}

const STARTER = "run";

/** The setting keeps a folder that only looks like a bare repository from supplying the script. */
const BY_STARTER = `sh "$(git -c safe.bareRepository=explicit rev-parse --git-common-dir 2>/dev/null)/logbook/${STARTER}"`;

/** For files that many machines share: `logbook` on the PATH, or else the installation that set this clone up. */
export const PORTABLE_LAUNCH: Launch = {
  argv: ["sh", "-c", `command -v logbook >/dev/null && exec logbook "$@"; exec ${BY_STARTER} "$@"`, "logbook"],
  hook: firstThatRuns(["logbook", BY_STARTER]),
  nativeHook: firstThatRuns(["logbook", BY_STARTER]),
  powershellHook: inPowershell(["logbook"]),
};

export function starterPath(dir: string): string {
  return join(dir, STARTER);
}

/** `dir` is the store's. */
export function writeStarter(dir: string, launcher: string): void {
  const script = `exec ${launchCommand(launcher)} "$@"\n`;
  if (readOwnText(starterPath(dir)) !== script) writeAtomically(starterPath(dir), script);
}
