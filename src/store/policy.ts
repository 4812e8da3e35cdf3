// The team's policy, in the tracked .logbook/policy.json. It can only make a clone stricter.

import * as z from "zod/mini";
import { asUserError, type UserError } from "../platform/errors.ts";
import { snakeCase } from "../platform/text.ts";
import { ATTRIBUTIONS, type Attribution, flag, oneOf } from "./config.ts";
import { LIMITS } from "./limits.ts";
import { parseSettings } from "./settings-file.ts";

export const POLICY_PATH = ".logbook/policy.json";

export interface Policy {
  readonly publish: boolean;
  readonly inject_from: "self" | "trusted";
  /** A ceiling on each clone's own setting. */
  readonly attribution: Attribution;
  readonly max_entry_bytes: number;
  readonly require_signatures: boolean;
  /** Regular expressions for more things to mask. */
  readonly patterns: readonly string[];
  /** Keys that this version does not know: a later version's, or slips. */
  readonly unknownKeys: readonly string[];
  /** Why a policy file could not be read. The policy is then the strictest there is. */
  readonly fault?: UserError;
}

function compiles(pattern: string): boolean {
  try {
    return new RegExp(pattern).source !== "";
  } catch {
    return false;
  }
}

const BYTES = "must be a whole number of bytes";
const shape = {
  publish: flag(true),
  inject_from: z._default(oneOf(["self", "trusted"]), "trusted"),
  attribution: z._default(oneOf(ATTRIBUTIONS), "named"),
  max_entry_bytes: z._default(z.int(BYTES).check(z.positive(BYTES)), LIMITS.defaultEntryBytes),
  require_signatures: flag(false),
  patterns: z._default(
    z.array(
      z.string("must list texts").check(z.refine(compiles, "must list valid regular expressions")),
      "must be a list",
    ),
    [],
  ),
};

const policySchema = z.looseObject(shape, "must hold one JSON object");

export const POLICY_FAULT = {
  code: "bad-policy",
  hint: "Mend the policy. Until then nothing is published, and only your own notes are injected.",
};

/** A policy file, read when it is needed: it may fail in the reading as well as in the parsing. */
export interface PolicySource {
  readonly name: string;
  readonly read: () => string | undefined;
}

export const CLOSED_POLICY: Policy = {
  publish: false,
  inject_from: "self",
  attribution: "none",
  max_entry_bytes: LIMITS.defaultEntryBytes,
  require_signatures: true,
  patterns: [],
  unknownKeys: [],
};

export function strictestOf(sources: readonly PolicySource[]): Policy {
  try {
    const all = sources.flatMap(({ name, read }) => {
      const text = read();
      return text === undefined ? [] : [parseSettings({ name, text }, policySchema, POLICY_FAULT)];
    });
    return {
      publish: all.every((policy) => policy.publish),
      inject_from: all.some((policy) => policy.inject_from === "self") ? "self" : "trusted",
      attribution: mostReticent(["named", ...all.map((policy) => policy.attribution)]),
      max_entry_bytes: Math.min(LIMITS.defaultEntryBytes, ...all.map((policy) => policy.max_entry_bytes)),
      require_signatures: all.some((policy) => policy.require_signatures),
      patterns: [...new Set(all.flatMap((policy) => policy.patterns))],
      unknownKeys: [...new Set(all.flatMap(Object.keys))].filter(
        (key) => !(key in shape) && !/^(?:retention_days|[$_/].*)$/.test(snakeCase(key)),
      ),
    };
  } catch (error) {
    return { ...CLOSED_POLICY, fault: asUserError(error) };
  }
}

export function mostReticent(levels: readonly Attribution[]): Attribution {
  return ATTRIBUTIONS.find((level) => levels.includes(level)) ?? "none";
}
