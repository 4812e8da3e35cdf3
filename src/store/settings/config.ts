// This clone's settings, in config.json. The file exists once `init` has run.

import { join } from "node:path";
import * as v from "valibot";
import { writeAtomically } from "../../platform/files.ts";
import { isObject } from "../../platform/json.ts";
import { type JsonFile, parseJsonc } from "../../platform/jsonc.ts";
import { withLock } from "../../platform/lock.ts";
import type { Schema } from "../../platform/schemas.ts";
import { DEVICE_ID, USER_ID } from "../formats/ids.ts";
import { parseSettings, readSettingsText } from "./settings-file.ts";

/** From the most reticent to the least. */
export const ATTRIBUTIONS = ["none", "pseudonym", "named"] as const;
export type Attribution = (typeof ATTRIBUTIONS)[number];

export const TRANSPORTS = ["refs", "branches"] as const;
export type Transport = (typeof TRANSPORTS)[number];

const TOOL_SETS = ["core", "all"] as const;

/** What `logbook config` must know of a setting, beyond what its schema accepts. */
export interface Traits {
  readonly words?: readonly string[];
  /** An agent may not change it. */
  readonly isGuard?: boolean;
  /** It is Logbook's own record, which nobody sets. */
  readonly isFixed?: boolean;
  readonly names?: "users" | "remotes";
  /** What holds while it is not set, where the schema does not say. */
  readonly fallback?: string | boolean;
}

/** One of `words`, in any letter case. */
export function oneOf<const Word extends string>(
  words: readonly [Word, ...Word[]],
  fallback: NoInfer<Word>,
): Schema<Word> {
  const message = `must be one of ${words.map((word) => `"${word}"`).join(", ")}`;
  return v.optional(v.pipe(v.string(message), v.trim(), v.toLowerCase(), v.picklist(words, message)), fallback);
}

export function flag(fallback: boolean): Schema<boolean> {
  return v.optional(v.boolean("must be true or false"), fallback);
}

const text = v.string("must be text");
const optionalText = v.optional(text);
const texts = v.optional(v.array(v.string("must list texts"), "must be a list"), () => []);
const on = flag(true);
/** Absent until `setup` has asked. */
const unasked = v.optional(v.boolean("must be true or false"));

export interface Setting extends Traits {
  readonly key: string;
  readonly schema: Schema<unknown>;
}

/** The one table of settings: `logbook config` and its completion work from it. */
const SETTINGS = {
  user: { schema: v.optional(v.pipe(text, v.regex(USER_ID, "must be 6 to 16 hex digits"))), isFixed: true },
  device: { schema: v.optional(v.pipe(text, v.regex(DEVICE_ID, "must be 2 to 16 hex digits"))), isFixed: true },
  display: { schema: v.optional(text, ""), isGuard: true },
  trusted: { schema: texts, isGuard: true, names: "users" },
  blocked: { schema: texts, isGuard: true, names: "users" },
  deny: { schema: texts, isGuard: true },
  allow_agent_publish: { schema: flag(false), isGuard: true },
  run_pre_push_hook: { schema: on, isGuard: true },
  fetch_at_session_start: { schema: unasked, fallback: false },
  push_with_git: { schema: unasked, isGuard: true, fallback: false },
  throwaway: { schema: flag(false) },
  user_hooks: { schema: unasked, fallback: true },
  /** Absent until `setup` has chosen. */
  mcp_tools: {
    schema: v.optional(v.picklist(TOOL_SETS, 'must be "core" or "all"')),
    words: TOOL_SETS,
    fallback: "all",
  },
  remind_at_push: { schema: on, isGuard: true },
  ask_for_reasons: { schema: on },
  journal: { schema: on },
  read_commit_messages: { schema: on },
  read_decision_records: { schema: on },
  signing_key: { schema: optionalText, isGuard: true },
  trust_committers: { schema: on, isGuard: true },
  attribution: { schema: oneOf(ATTRIBUTIONS, "pseudonym"), isGuard: true, words: ATTRIBUTIONS },
  transport: { schema: oneOf(TRANSPORTS, "refs"), isGuard: true, words: TRANSPORTS },
  remote: { schema: optionalText, isGuard: true, names: "remotes", fallback: "origin" },
  /** The remote that speaks for the team, in a fork. Absent until `setup` has asked, and empty for none. */
  upstream: { schema: optionalText, isGuard: true, names: "remotes" },
  read_from: { schema: texts, isGuard: true, names: "remotes" },
  /** Whether `setup` has asked about publishing the user's name. */
  asked_about_name: { schema: v.optional(v.fallback(v.boolean(), false)), isFixed: true },
  /** Where the Python tool began to copy commits. */
  floor_base: { schema: v.optional(v.fallback(v.string(), "")), isFixed: true },
} satisfies Record<string, Omit<Setting, "key">>;

export function allSettings(): Setting[] {
  return Object.entries(SETTINGS).map(([key, setting]) => ({ key, ...setting }));
}

type Shape = { [Key in keyof typeof SETTINGS]: (typeof SETTINGS)[Key]["schema"] };

// Loose, so that rewriting the file keeps the keys of the Python tool and of later versions.
const configSchema = v.looseObject(Object.fromEntries(allSettings().map(({ key, schema }) => [key, schema])) as Shape);

export type Config = Readonly<v.InferOutput<typeof configSchema>>;

export function isConfigKey(key: string): boolean {
  return Object.hasOwn(configSchema.entries, key);
}

export function configPath(dir: string): string {
  return join(dir, "config.json");
}

const FAULT = {
  code: "bad-config",
  hint: "Mend that with `logbook config set` or `unset`, or undo the edit that broke the file. Nothing is read or published until then, because it says whom you trust.",
};

function configFile(dir: string): JsonFile {
  const name = configPath(dir);
  return { name, text: readSettingsText(name, name, FAULT) ?? "{}" };
}

/** The defaults, with no user or device, where there is no file. */
export function readConfig(dir: string): Config {
  return parseSettings(configFile(dir), configSchema, FAULT);
}

export function updateConfig(dir: string, change: (current: Config) => Partial<Config>): Config {
  return withLock(join(dir, "config.lock"), () => {
    const current = readConfig(dir);
    const next = { ...current, ...change(current) };
    if (JSON.stringify(next) !== JSON.stringify(current)) writeConfig(dir, next);
    return next;
  });
}

/** The keys as they are written, whatever their values. */
export function readStoredConfig(dir: string): Record<string, unknown> {
  const stored = parseJsonc(configFile(dir), FAULT.code, FAULT.hint);
  return isObject(stored) ? stored : readConfig(dir);
}

/** Works on a file that has wrong values, so that they can be mended one at a time. */
export function updateStoredConfig(dir: string, change: (stored: Record<string, unknown>) => object): void {
  withLock(join(dir, "config.lock"), () => writeConfig(dir, change(readStoredConfig(dir))));
}

function writeConfig(dir: string, config: object): void {
  writeAtomically(configPath(dir), `${JSON.stringify(config, null, 2)}\n`, 0o600);
}
