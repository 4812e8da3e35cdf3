// A setting's key and value as a person types them. What a key takes is learnt from its schema.

import * as v from "valibot";
import { type LogbookError, usageError } from "../../platform/errors.ts";
import { parseJsonOrUndefined } from "../../platform/json.ts";
import { unique } from "../../platform/lists.ts";
import { fitted } from "../../platform/schemas.ts";
import { nameMeantBy, nearestName } from "../../platform/spelling.ts";
import { shellWord, snakeCase } from "../../platform/text.ts";
import { POLICY_PATH } from "../team/team-file-names.ts";
import { userNamedBy } from "../team/team-list.ts";
import { allSettings, type Setting } from "./config.ts";
import { CONFIG_GUARD_KEYS, type KeyNames, keyMeantBy, POLICY_KEYS } from "./misspelt-keys.ts";

export type SettingValue = string | number | boolean | readonly string[];

const FLAG_WORDS = { true: ["true", "yes", "on", "1"], false: ["false", "no", "off", "0"] };

/** As the flags of `setup` and the manual call them. */
const OTHER_NAMES: KeyNames = {
  ...CONFIG_GUARD_KEYS,
  fetch_at_session_start: ["auto_fetch"],
  push_with_git: ["auto_push"],
  display: ["name", "user_name"],
};

export function findSetting(typed: string): Setting | undefined {
  return allSettings().find(({ key }) => key === snakeCase(typed));
}

export function requireSetting(typed: string): Setting {
  const setting = findSetting(typed);
  if (setting) return setting;
  const keys = allSettings().flatMap(({ key, isFixed }) => (isFixed ? [] : key));
  const meant = nameMeantBy(typed, keys) ?? keyMeantBy(typed, OTHER_NAMES);
  const ofPolicy = meant ? undefined : keyMeantBy(typed, POLICY_KEYS);
  throw usageError(
    "bad-key",
    `There is no setting "${typed}". The nearest is "${meant ?? nearestName(typed, keys)}".`,
    `\`logbook config list\` shows them all.${ofPolicy ? ` "${ofPolicy}" is a key of the team's ${POLICY_PATH}.` : ""}`,
  );
}

export function isList({ schema }: Setting): boolean {
  return Array.isArray(fitted(schema, []));
}

function isFlag({ schema }: Setting): boolean {
  return fitted(schema, true) === true;
}

/** The values that it takes, where those are few. */
export function choicesOf(setting: Setting): readonly string[] | undefined {
  return isFlag(setting) ? Object.keys(FLAG_WORDS) : setting.words;
}

/** `remotes` are the names that git has. A list takes any number of words, or one JSON array. */
export function parseValue(setting: Setting, words: readonly string[], remotes: readonly string[]): SettingValue {
  const { key, schema } = setting;
  if (isList(setting)) return unique(itemsIn(setting, words).map((item) => checkName(setting, item, remotes)));
  const [word] = words;
  if (word === undefined || words.length > 1)
    throw usageError("bad-value", `${key} takes one value.`, "Put quotes round a value that has spaces.");
  const plain = word.trim().toLowerCase();
  const value = isFlag(setting)
    ? [true, false].find((one) => FLAG_WORDS[`${one}`].includes(plain))
    : [word.trim(), Number(word)].find((one) => v.is(schema, one));
  if (value === undefined) throw wrongValue(setting, word, choicesOf(setting) ?? []);
  if (typeof value !== "string") return value;
  // An empty `upstream` says that there is none.
  return setting.words ? plain : value === "" && !setting.fallback ? value : checkName(setting, value, remotes);
}

function itemsIn({ key, names }: Setting, words: readonly string[]): string[] {
  const json = words.length === 1 ? parseJsonOrUndefined(words[0] ?? "") : undefined;
  const items: readonly unknown[] = Array.isArray(json) ? json : words;
  if (!items.every((item) => typeof item === "string"))
    throw usageError("bad-value", `${key} lists texts.`, `Try: logbook config set ${key} <one> <another>`);
  // A comma is part of no user and no remote, but may be part of a text to mask.
  return items
    .flatMap((item) => (names ? item.split(",") : item))
    .map((item) => item.trim())
    .filter((item) => item !== "");
}

function checkName(setting: Setting, name: string, remotes: readonly string[]): string {
  if (setting.names === "remotes" && !remotes.includes(name)) throw wrongValue(setting, name, remotes);
  const user = setting.names === "users" ? userNamedBy(name) : name;
  if (user !== undefined) return name.includes("<") ? user : name;
  throw usageError(
    "bad-value",
    `"${name}" is neither a user id nor an e-mail address.`,
    "`logbook trust` lists the writers' ids.",
  );
}

function wrongValue({ key, schema, names }: Setting, word: string, choices: readonly string[]): LogbookError {
  const nearest = nearestName(word, choices);
  if (nearest === undefined) {
    const cause = names ? "must name a remote, and git has none" : v.safeParse(schema, word).issues?.[0].message;
    return usageError("bad-value", `${key} ${cause}.`, `\`logbook config get ${key}\` shows what it is.`);
  }
  return usageError(
    "bad-value",
    `"${word}" is no value of ${key}. The nearest is "${nearest}".`,
    `It takes: ${choices.join(", ")}. Try: logbook config set ${key} ${shellWord(nearest)}`,
  );
}
