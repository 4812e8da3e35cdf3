// The stored form of a note, private or published. It extends the Python tool's, so reading is as
// forgiving as that tool's: a value of the wrong type becomes empty, and unknown keys are ignored.

import * as v from "valibot";
import { HOUR, localSeconds, utcSeconds } from "../../platform/clock.ts";
import { isObject, parseJsonOrUndefined } from "../../platform/json.ts";
import { finite } from "../../platform/schemas.ts";
import { clip, decodeText } from "../../platform/text.ts";
import { LIMITS } from "../limits.ts";
import { readAnchor, storedAnchor } from "./anchor-format.ts";
import { timeOfId, USER_ID } from "./ids.ts";
import { matchingList, recordId, storedText } from "./lenient.ts";
import { BODY_FIELDS, type Body, KINDS, type Note, PROVENANCES, type Provenance, UPKEEP_ACTIONS } from "./note.ts";

/** Raised only when an older Logbook would misread a record; new keys need no new version. */
export const FORMAT_VERSION = 1;

/** Why a record was skipped. */
export type RecordProblem = "not-utf8" | "not-json" | "wrong-id" | "newer-format";

const storedNote = v.object({
  format: v.fallback(finite, 0),
  kind: storedText(40),
  exact_kind: storedText(40),
  provenance: storedText(40),
  exact_provenance: storedText(40),
  captured_via: storedText(40),
  topic: storedText(LIMITS.topic),
  created: storedText(40),
  created_utc: storedText(40),
  display: storedText(LIMITS.displayName),
  anonymous: v.fallback(v.boolean(), false),
  supersedes: matchingList(recordId),
  former_ids: matchingList(recordId),
  task: v.fallback(v.optional(recordId), undefined),
  upkeep: v.fallback(
    v.optional(
      v.object({
        action: v.picklist(UPKEEP_ACTIONS),
        note: recordId,
        user: storedText(16),
        tick: v.fallback(v.pipe(v.number(), v.safeInteger(), v.minValue(0), v.maxValue(2 ** 31)), 0),
        provenance: storedText(40),
      }),
    ),
    undefined,
  ),
  vouched_for: v.fallback(
    v.optional(
      v.object({
        id: recordId,
        user: v.optional(v.pipe(v.string(), v.regex(USER_ID))),
        name: v.optional(storedText(LIMITS.displayName)),
      }),
    ),
    undefined,
  ),
  kept_private: v.fallback(v.boolean(), false),
  named: v.fallback(v.optional(v.object({ paths: v.array(v.string()), commit: v.optional(v.boolean()) })), undefined),
  waiting: v.fallback(
    v.optional(
      v.object({
        worktree: v.string(),
        after: v.string(),
        branch: v.optional(v.string()),
        takes_paths: v.optional(v.boolean()),
      }),
    ),
    undefined,
  ),
});

const PYTHON_PROVENANCES = new Map<string, Provenance>([["worker-written", "agent-written"]]);

export function decodeNote(bytes: Uint8Array, id: string): Note | RecordProblem {
  let text: string;
  try {
    text = decodeText(bytes, id);
  } catch {
    return "not-utf8";
  }
  const raw = parseJsonOrUndefined(text);
  if (!isObject(raw)) return "not-json";
  const stored = v.parse(storedNote, raw);
  if (stored.format > FORMAT_VERSION) return "newer-format";
  if (raw.id !== id) return "wrong-id";
  const known = <Value extends string>(values: readonly Value[], ...claims: string[]): Value | undefined =>
    claims.flatMap((claim) => values.find((value) => value === claim) ?? [])[0];
  const { upkeep } = stored;
  return {
    id,
    kind: known(KINDS, stored.exact_kind, stored.kind) ?? "finding",
    provenance:
      known(PROVENANCES, upkeep?.provenance ?? "", stored.exact_provenance, stored.provenance) ??
      PYTHON_PROVENANCES.get(stored.provenance) ??
      "inferred",
    capturedVia: stored.captured_via,
    topic: stored.topic,
    created: readCreated(stored.created_utc || stored.created, id),
    display: stored.display,
    ...(stored.anonymous ? { anonymous: true } : {}),
    supersedes: stored.supersedes,
    ...(stored.former_ids.length > 0 ? { formerIds: stored.former_ids } : {}),
    ...(stored.task ? { task: stored.task } : {}),
    ...(upkeep ? { upkeep: { action: upkeep.action, note: upkeep.note, user: upkeep.user, tick: upkeep.tick } } : {}),
    body: readBody(raw.body),
    anchor: readAnchor(raw.anchor),
    ...(stored.vouched_for ? { vouchedFor: stored.vouched_for } : {}),
    ...(stored.kept_private ? { keptPrivate: true } : {}),
    ...(stored.named ? { named: stored.named } : {}),
    ...(stored.waiting ? { waiting: stored.waiting } : {}),
  };
}

/** The Python tool's reader would misread `decision`, `rule` and `user-written`, so it gets the nearest it knows. */
export function storedForm(note: Note, { redacted }: { redacted: boolean }): Record<string, unknown> {
  return {
    id: note.id,
    v: 1,
    format: FORMAT_VERSION,
    kind: note.kind === "change" ? note.kind : "finding",
    exact_kind: note.kind === "decision" || note.kind === "rule" ? note.kind : undefined,
    provenance: note.provenance === "user-written" ? "user-edited" : note.provenance,
    exact_provenance: note.provenance === "user-written" ? note.provenance : undefined,
    // A reader that knows no upkeep takes the record for an inferred note, which it never gives to an agent.
    ...(note.upkeep && {
      provenance: "inferred",
      exact_provenance: undefined,
      upkeep: { ...note.upkeep, provenance: note.provenance },
    }),
    captured_via: note.capturedVia,
    topic: note.topic,
    created: localSeconds(note.created),
    created_utc: utcSeconds(note.created),
    display: note.display,
    anonymous: note.anonymous,
    redacted,
    supersedes: note.supersedes,
    former_ids: note.formerIds,
    task: note.task,
    body: note.body,
    anchor: storedAnchor(note.anchor),
    vouched_for: note.vouchedFor,
    kept_private: note.keptPrivate,
    named: note.named,
    waiting: note.waiting,
  };
}

function readBody(raw: unknown): Body {
  const entries = BODY_FIELDS.flatMap((field) => {
    const text = isObject(raw) ? raw[field] : undefined;
    return typeof text === "string" && text.trim() !== "" ? [[field, clip(text, LIMITS.bodyField).toWellFormed()]] : [];
  });
  return Object.fromEntries(entries);
}

/** The Python tool stores the writer's wall clock with no zone. The id has the true instant, if the two agree. */
function readCreated(text: string, id: string): number {
  const [, wallClock, zone] = text.match(/^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.\d+)?(Z|[+-]\d\d:\d\d)?/) ?? [];
  const claimed = Date.parse(`${wallClock}${zone ?? "Z"}`);
  const tolerance = zone ? 1000 : 15 * HOUR;
  return Math.abs(claimed - timeOfId(id)) >= tolerance ? claimed : timeOfId(id);
}
