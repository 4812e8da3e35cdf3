// Is each agent wired, so that notes reach it?
import fs from "node:fs";
import type { Host } from "../../hosts/host.ts";
import type { JsonFile } from "../../platform/jsonc.ts";
import type { Store } from "../../store/store.ts";
import { chosenAgents } from "../agents/chosen.ts";
import { holdsContent } from "../agents/contents/content.ts";
import { installedHooks } from "../agents/contents/hook-lists.ts";
import { valueAt } from "../agents/contents/json-text.ts";
import { findHosts } from "../agents/find-hosts.ts";
import { type Slot, slotsOf } from "../agents/slots.ts";
import { PlannedFiles } from "../files/file-changes.ts";
import { readOriginals } from "../files/originals.ts";
import { broken, type Check, ok, warning } from "./check.ts";
import { hasRunLately, lastRuns } from "./hook-checks.ts";

/** The file that holds this slot. */
function fileWith({ local, team, user, content }: Slot): JsonFile | undefined {
  const disk = new PlannedFiles();
  return [local, team, user]
    .filter(({ path }) => disk.bytes(path)?.includes("logbook") || (path === local.path && disk.bytes(path)))
    .map(({ path }) => disk.text(path))
    .find((file) => holdsContent(file, content));
}

/** Nothing for a host that this user does not have. */
export function checkHost(store: Store, launcher: string, host: Host): Check[] {
  const slots = slotsOf(store.repo, launcher, [host]);
  const [hooks] = slots;
  const file = hooks && fileWith(hooks);
  const details = lastRuns(store, host.name);
  const isHere = findHosts(process.env).includes(host);
  if (host.sharesHooks && !isHere && details.length === 0 && !chosenAgents(store).includes(host.name)) return [];
  const mend = `Run \`logbook setup --agent ${host.name}\`.`;
  if (!hooks || !file) {
    // `git clean -x` takes ignored files, and a pull replaces them.
    if (hooks && readOriginals(store).clone.files.has(hooks.local.path))
      return [broken(host.name, `The hooks are gone from ${hooks.local.path}, so no notes reach ${host.title}.`, mend)];
    if (hasRunLately(store, host.name))
      return [{ ...ok(host.name, "its hooks run, from a plugin or another agent's settings"), details }];
    return isHere ? [warning(host.name, `${host.title} has no hooks, so no notes reach it.`, mend)] : [];
  }
  if (file.text.includes("getlogbook capture"))
    return [warning(host.name, `${file.name} still runs the Python tool's hooks.`, mend)];
  const gone = programsIn(file, hooks).find((path) => !fs.existsSync(path));
  if (gone) return [broken(host.name, `The hooks run ${gone}, which no longer exists.`, mend)];
  const off = switchedOffIn(hooks);
  if (off) return [broken(host.name, `${off} switches all hooks off.`, "Take that setting out.")];
  const missing = missingEvents(file, hooks);
  if (missing.length > 0)
    return [warning(host.name, `${file.name} has no hook for ${missing.join(", ")}.`, mend, details)];

  const lacks = (what: Slot["what"]): boolean => slots.some((slot) => slot.what === what && !fileWith(slot));
  const lacking = [lacks("mcp") && "no MCP server", lacks("skills") && "no skills"].filter(Boolean);
  const untested = host.isUntested ? " (this adapter follows the host's documents, and is untested)" : "";
  const message = [`hooks in ${file.name}${untested}`, ...lacking].join("; ");
  if (details.length > 0) return [{ ...ok(host.name, message), details }];
  return [{ ...ok(host.name, `${message}; none has run yet`), hint: host.leftToDo }];
}

/** The settings by which hosts turn every hook off, each with the value that does so. */
const OFF_SWITCHES = [
  [["disableAllHooks"], true],
  [["hooksConfig", "enabled"], false],
] as const;

/** The name of the file that has one. The nearest file that sets it decides. */
function switchedOffIn({ local, team, user, content }: Slot): string | undefined {
  if (content.form !== "hooks") return undefined;
  const disk = new PlannedFiles();
  const files = [local, team, user].flatMap(({ path }) => (disk.bytes(path)?.length ? disk.text(path) : []));
  return OFF_SWITCHES.flatMap(([key, off]) => {
    const file = files.find((one) => one.text.includes(key[0]) && valueAt(one, [...key]) !== undefined);
    return file && valueAt(file, [...key]) === off ? file.name : [];
  })[0];
}

function missingEvents(file: JsonFile, { content }: Slot): string[] {
  if (content.form !== "hooks") return [];
  const present = installedHooks(file, content.key).map(({ event }) => event.toLowerCase());
  return content.entries.map(({ event }) => event).filter((event) => !present.includes(event.toLowerCase()));
}

/** The absolute paths that the hooks start. */
function programsIn(file: JsonFile, { content }: Slot): string[] {
  const words =
    content.form === "hooks"
      ? installedHooks(file, content.key).flatMap(({ command }) => shellWords(command.split(" hook ")[0] ?? ""))
      : (file.text.match(/(?<=LOGBOOK = .*")[^"]+(?=")/g) ?? []);
  return words.filter((word) => /^(?:[A-Za-z]:)?[\\/]/.test(word));
}

function shellWords(command: string): string[] {
  const words = command.match(/(?:'[^']*'|\\'|[^\s'])+/g) ?? [];
  return words.map((word) => word.replace(/'([^']*)'|\\(')/g, "$1$2"));
}
