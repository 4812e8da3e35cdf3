// This clone's settings. They are read as they are stored, so that a wrong one, which stops all else, can be mended.

import fs from "node:fs";
import { remoteNames } from "../../git/config.ts";
import { usageError } from "../../platform/errors.ts";
import { unique } from "../../platform/lists.ts";
import { fitted } from "../../platform/schemas.ts";
import { shellWord, snakeCase } from "../../platform/text.ts";
import { refuseChangingGuard } from "../../sharing/agent-limits.ts";
import { userIdFrom } from "../../store/formats/ids.ts";
import {
  allSettings,
  configPath,
  readStoredConfig,
  type Setting,
  updateStoredConfig,
} from "../../store/settings/config.ts";
import {
  choicesOf,
  findSetting,
  isList,
  parseValue,
  requireSetting,
  type SettingValue,
} from "../../store/settings/typed-settings.ts";
import { openStore, requireWriter, storeDir } from "../../store/store.ts";
import type { Caller } from "../caller.ts";
import { checkArgument } from "../check-input.ts";
import { repositoryOf } from "../open.ts";

export interface SettingView {
  readonly key: string;
  /** Null where it has none. */
  readonly value: unknown;
}

export interface SettingChange extends SettingView {
  readonly was: unknown;
}

type Stored = Readonly<Record<string, unknown>>;

/** Every setting, by its key. */
export function settings(caller: Caller): Record<string, unknown> {
  const stored = readStoredConfig(storeDir(repositoryOf(caller)));
  const shown = allSettings().filter(({ key, isFixed }) => !isFixed || key === "user" || key === "device");
  return Object.fromEntries(shown.map((setting) => [setting.key, valueIn(stored, setting)]));
}

export function getSetting(caller: Caller, key: string): SettingView {
  const setting = requireSetting(key);
  return { key: setting.key, value: valueIn(readStoredConfig(storeDir(repositoryOf(caller))), setting) };
}

/** A list is replaced, unless `add` or `remove` says otherwise. */
export function setSetting(
  caller: Caller,
  key: string,
  value: SettingValue,
  { add, remove }: { add?: boolean; remove?: boolean } = {},
): SettingChange {
  const words = typeof value === "boolean" || typeof value === "number" ? [String(value)] : [value].flat();
  checkArgument("value", words, "texts");
  const setting = requireChangeable(key);
  if ((add || remove) && (!isList(setting) || (add && remove)))
    throw usageError("bad-usage", "Give one of --add and --remove, and only for a list.", "See `logbook config list`.");
  // A remote that is gone can still be taken off a list.
  const parsed = parseValue(setting, words, [...remoteNames(repositoryOf(caller)), ...(remove ? words : [])]);
  const flags = add ? ["--add"] : remove ? ["--remove"] : [];
  const result = change(caller, setting, ["set", setting.key, ...flags, ...words], (was) => {
    if (typeof parsed !== "object" || !(add || remove)) return parsed;
    const earlier = Array.isArray(was) ? was.map(String) : [];
    const idOf = setting.names === "users" ? userIdFrom : (item: string): string => item.toLowerCase();
    return add ? unique([...earlier, ...parsed]) : earlier.filter((item) => !parsed.map(idOf).includes(idOf(item)));
  });
  for (const item of typeof parsed === "object" && !remove ? parsed.filter((one) => one.includes(",")) : [])
    caller.notify({ code: "one-item", message: `"${item}" is one entry, commas and all. Part entries with spaces.` });
  return result;
}

/** Gives a setting its default again. It also takes out a key that is no setting, such as a misspelt one. */
export function unsetSetting(caller: Caller, key: string): SettingChange {
  const stored = readStoredConfig(storeDir(repositoryOf(caller)));
  const isStray = !findSetting(key) && Object.hasOwn(stored, key);
  return change(caller, isStray ? { key, isGuard: true } : requireChangeable(key), ["unset", key], () => undefined);
}

function requireChangeable(typed: string): Setting {
  const setting = requireSetting(typed);
  if (!setting.isFixed) return setting;
  throw usageError(
    "bad-key",
    `${setting.key} is Logbook's own record, and cannot be set.`,
    "See `logbook config list`.",
  );
}

type Changeable = Omit<Setting, "schema"> & Partial<Setting>;

function change(
  caller: Caller,
  setting: Changeable,
  command: string[],
  next: (was: unknown) => unknown,
): SettingChange {
  const { key } = setting;
  const repo = repositoryOf(caller);
  const dir = storeDir(repo);
  if (setting.isGuard)
    refuseChangingGuard(caller.agent, key, ["logbook", "config", ...command].map(shellWord).join(" "));
  if (!fs.existsSync(configPath(dir))) requireWriter(openStore(repo));
  let [was, value]: unknown[] = [];
  updateStoredConfig(dir, (stored) => {
    was = valueIn(stored, setting);
    const others = Object.entries(stored).filter(([written]) => !isSpelling(written, key));
    const changed = { ...Object.fromEntries(others), [key]: next(was) };
    value = valueIn(changed, setting);
    return changed;
  });
  return { key, value, was };
}

function isSpelling(written: string, key: string): boolean {
  return written === key || snakeCase(written) === key;
}

/** A wrong value is given as it stands. */
function valueIn(stored: Stored, { key, schema, fallback }: Changeable): unknown {
  const written = Object.entries(stored).find(([name]) => isSpelling(name, key))?.[1];
  return (schema && fitted(schema, written)) ?? written ?? fallback ?? null;
}

/** For tab completion: the values of the setting that `previous` names, or else the keys. */
export function settingWords(caller: Caller, previous: string): readonly string[] {
  const setting = findSetting(previous);
  if (setting) return setting.names === "remotes" ? remoteNames(repositoryOf(caller)) : (choicesOf(setting) ?? []);
  const keys = allSettings().flatMap(({ key, isFixed }) => (isFixed ? [] : key));
  return /^(?:get|set|unset|--\w+)$/.test(previous) ? keys : [];
}
