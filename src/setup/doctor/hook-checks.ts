// Will notes reach an agent?

import fs from "node:fs";
import { resolve } from "node:path";
import type { Host } from "../../hosts/host.ts";
import { isFloorOn } from "../../notes/floor-watch.ts";
import { DAY, describeAge } from "../../platform/clock.ts";
import { lastHookError } from "../../store/hook-log.ts";
import type { Store } from "../../store/store.ts";
import { hookFolder, installedGitHooks } from "../git-hooks.ts";
import { GIT_HOOKS } from "../hook-scripts.ts";
import { installedHooks } from "../hook-settings.ts";
import { readSettings } from "../install.ts";
import { broken, type Check, ok, warning } from "./check.ts";

export function checkHost({ repo }: Store, host: Host): Check[] {
  const hooks = installedHooks(readSettings(resolve(repo.root, host.settingsFile)));
  const mend = `Run \`logbook install --agent ${host.name} --write\`.`;
  if (hooks.some(({ command }) => command.includes("getlogbook capture"))) {
    return [warning(host.name, `${host.settingsFile} still runs the Python tool's hooks.`, mend)];
  }
  const missing = host.hooks.filter(({ event, optional }) => !optional && !hooks.some((hook) => hook.event === event));
  if (missing.length > 0) {
    const events = missing.map(({ event }) => event).join(" or ");
    return [warning(host.name, `${host.title} has no hook for ${events}, so no notes reach it then.`, mend)];
  }
  const gone = hooks.flatMap(({ command }) => absolutePathsIn(command)).find((path) => !fs.existsSync(path));
  if (gone) return [broken(host.name, `The hooks run ${gone}, which no longer exists.`, mend)];
  return [ok(host.name, `hooks in ${host.settingsFile}`)];
}

function absolutePathsIn(command: string): string[] {
  const words = command.split(" hook ")[0]?.match(/(?:'[^']*'|\\'|[^\s'])+/g) ?? [];
  const unquoted = words.map((word) => word.replace(/'([^']*)'|\\(')/g, "$1$2"));
  return unquoted.filter((word) => /^(?:[A-Za-z]:)?\//.test(word));
}

export function checkLastHookError({ dir }: Store): Check[] {
  const error = lastHookError(dir);
  if (!error || Date.now() - error.time > 7 * DAY) return [];
  const hint = "The prompt went ahead without notes. If nothing else here is broken, it needs no mending.";
  return [warning("hooks", `A hook failed ${describeAge(error.time)}: ${error.text}`, hint)];
}

export function checkGitHooks(store: Store): Check[] {
  const folder = hookFolder(store.repo);
  if (installedGitHooks(folder).length === GIT_HOOKS.length)
    return [ok("git hooks", `${GIT_HOOKS.join(" and ")} in ${folder.path}`)];
  if (isFloorOn(store)) return [ok("git hooks", "not running; the next logbook command catches up on your commits")];
  return [
    warning("git hooks", "Not installed, so your commit messages are not searchable.", "Run `logbook install-hook`."),
  ];
}
