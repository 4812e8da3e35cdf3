// The team's policy, in the tracked .logbook/policy.json. It can only make a clone stricter.

import * as v from "valibot";
import { LogbookError } from "../../platform/errors.ts";
import { type JsonFile, keysAt, positionAt } from "../../platform/jsonc.ts";
import { unique } from "../../platform/lists.ts";
import { snakeCase } from "../../platform/text.ts";
import { LIMITS } from "../limits.ts";
import { ATTRIBUTIONS, type Attribution, flag, oneOf } from "../settings/config.ts";
import { isCommentKey, policyKeyFault } from "../settings/misspelt-keys.ts";
import { parseSettings } from "../settings/settings-file.ts";
import { patternFault } from "./patterns.ts";

export interface Policy {
  readonly publish: boolean;
  readonly inject_from: "self" | "trusted";
  /** A ceiling on each clone's own setting. */
  readonly attribution: Attribution;
  readonly max_entry_bytes: number;
  readonly require_signatures: boolean;
  /** Regular expressions for more things to mask. */
  readonly patterns: readonly string[];
  /** Keys that this version does not know: a later version's, perhaps. */
  readonly unknownKeys: readonly string[];
  /** Why a guard cannot work as it was meant to. The policy is then the strictest there is. */
  readonly fault?: LogbookError;
}

const pattern = v.pipe(
  v.string("must list texts"),
  v.check(
    (source) => !patternFault(source),
    ({ input }) => `lists a pattern that ${patternFault(input)}`,
  ),
);

const BYTES = "must be a whole number of bytes";
const shape = {
  publish: flag(true),
  inject_from: oneOf(["self", "trusted"], "trusted"),
  attribution: oneOf(ATTRIBUTIONS, "named"),
  max_entry_bytes: v.optional(
    v.pipe(v.number(BYTES), v.safeInteger(BYTES), v.minValue(1, BYTES)),
    LIMITS.defaultEntryBytes,
  ),
  require_signatures: flag(false),
  patterns: v.optional(v.array(pattern, "must be a list"), []),
};

const policySchema = v.looseObject(shape);

export const POLICY_FAULT = {
  code: "bad-policy",
  hint: "Mend that. Until then nothing is published, and only your own notes are injected.",
};

export const CLOSED_POLICY: Policy = {
  publish: false,
  inject_from: "self",
  attribution: "none",
  max_entry_bytes: LIMITS.defaultEntryBytes,
  require_signatures: true,
  patterns: [],
  unknownKeys: [],
};

/** Throws at the first file that cannot work as it was meant to. */
export function strictestOf(files: readonly JsonFile[]): Policy {
  const all = files.map(parsePolicy);
  return {
    publish: all.every((policy) => policy.publish),
    inject_from: all.some((policy) => policy.inject_from === "self") ? "self" : "trusted",
    attribution: mostReticent(["named", ...all.map((policy) => policy.attribution)]),
    max_entry_bytes: Math.min(LIMITS.defaultEntryBytes, ...all.map((policy) => policy.max_entry_bytes)),
    require_signatures: all.some((policy) => policy.require_signatures),
    patterns: unique(all.flatMap((policy) => policy.patterns)),
    unknownKeys: unique(all.flatMap(Object.keys)).filter(isUnknown),
  };
}

function parsePolicy(file: JsonFile): v.InferOutput<typeof policySchema> {
  const policy = parseSettings(file, policySchema, POLICY_FAULT);
  for (const { key, offset } of keysAt(file)) {
    const fault = isUnknown(key) && policyKeyFault(key, policy[key]);
    if (fault)
      throw new LogbookError(
        POLICY_FAULT.code,
        `${positionAt(file, offset)}: ${JSON.stringify(key)} ${fault}.`,
        POLICY_FAULT,
      );
  }
  return policy;
}

/** `retention_days` is the Python tool's. */
function isUnknown(key: string): boolean {
  return !Object.hasOwn(shape, snakeCase(key)) && snakeCase(key) !== "retention_days" && !isCommentKey(key);
}

export function mostReticent(levels: readonly Attribution[]): Attribution {
  return ATTRIBUTIONS.find((level) => levels.includes(level)) ?? "none";
}
