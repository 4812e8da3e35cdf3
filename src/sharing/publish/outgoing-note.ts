// What of a note may leave: an allowlist of its fields, with secrets masked.

import { checkLengths, checkSize, topicFrom } from "../../notes/write/draft.ts";
import { LogbookError } from "../../platform/errors.ts";
import { stripInvisible } from "../../platform/invisible.ts";
import { clip, oneLine } from "../../platform/text.ts";
import { shortId } from "../../store/formats/ids.ts";
import { type Anchor, type Body, bodyEntries, mapBody, type Note } from "../../store/formats/note.ts";
import { storedForm } from "../../store/formats/note-format.ts";
import { LIMITS } from "../../store/limits.ts";
import type { Store } from "../../store/store.ts";
import { mostReticent, type Policy } from "../../store/team/policy.ts";
import { ownRules } from "../../trust/secrets/own-rules.ts";
import type { Rule } from "../../trust/secrets/rule.ts";
import { type RedactedRecord, redactRecord, redactText } from "./redact.ts";
import { tableIn } from "./tables.ts";

export interface PublishOptions {
  readonly includeEvidence?: boolean;
  readonly allowTable?: boolean;
}

export const MADE_BY_US = new Set([
  ...["former_ids", "upkeep", "vouched_for.id", "vouched_for.user"],
  ...["id", "kind", "exact_kind", "provenance", "exact_provenance", "created", "created_utc", "supersedes", "task"],
  ...["sha", "tree", "parent", "patch_id", "pr", "merge_base", "range_pid", "rewrites"].map((key) => `anchor.${key}`),
  ...["prints.added", "prints.between", "prints.removed", "watch.hash", "watch.spans"].map((key) => `anchor.${key}`),
  ...["prints.tokens", "prints.alike", "watch.tokens"].map((key) => `anchor.${key}`),
]);

/** `id` is the one that it goes out under. Its anchor must be one that `outgoingAnchor` gave, or one that is out already. */
export async function outgoingNote(
  store: Store,
  policy: Policy,
  note: Note,
  id: string,
  options: PublishOptions,
): Promise<RedactedRecord> {
  const rules = ownRules(store, policy);
  const attribution = mostReticent([store.config.attribution, policy.attribution]);
  const { kind, provenance, capturedVia, created, supersedes, formerIds, task, upkeep, vouchedFor } = note;
  const allowed: Note = {
    ...{ id, kind, provenance, capturedVia, created, supersedes, formerIds, task, upkeep, vouchedFor },
    topic: await safeTopic(note, rules),
    display: attribution === "named" ? clip(store.config.display, LIMITS.displayName) : "",
    ...(attribution === "none" ? { anonymous: true } : {}),
    body: mapBody(note.body, (text, field) => (field === "evidence" && !options.includeEvidence ? "" : text)),
    anchor: { ...note.anchor, names: await safeNames(note.anchor, rules) },
  };
  if (!options.allowTable) refuseTables(note.id, allowed.body);
  const record = await redactRecord(storedForm(allowed, { redacted: true }), MADE_BY_US, rules);
  if (record.masks.length > 0) checkLengths(JSON.parse(record.content), " once its secrets are masked");
  checkSize(Buffer.byteLength(record.content), policy.max_entry_bytes);
  return record;
}

function refuseTables(id: string, body: Body): void {
  for (const [field, text] of bodyEntries(body)) {
    const table = tableIn(stripInvisible(text));
    if (!table) continue;
    throw new LogbookError(
      "table",
      `The ${field} of note ${shortId(id)} holds ${table}. Table rows may hold data that no pattern can mask.`,
      {
        hint: `Describe the rows in words with \`logbook edit ${shortId(id)}\`, or add --allow-table if they are safe to share.`,
      },
    );
  }
}

/** A topic cut from the start of the summary may end inside a secret, so it is cut again after masking. */
async function safeTopic({ topic, body: { summary = "" } }: Note, rules: readonly Rule[]): Promise<string> {
  if (topic === summary || !oneLine(summary).startsWith(oneLine(topic))) return topic;
  const masked = await redactText(summary, rules);
  return oneLine(masked.text).startsWith(oneLine(topic)) ? topic : topicFrom(masked.text);
}

/** A name is a piece of a path, and a piece of a secret is not recognisable by itself. */
async function safeNames({ names, paths }: Anchor, rules: readonly Rule[]): Promise<string[]> {
  let safe = [...names];
  for (const path of paths) {
    const { text } = await redactText(path, rules);
    safe = safe.filter((name) => !path.includes(name) || text.includes(name));
  }
  return safe;
}
