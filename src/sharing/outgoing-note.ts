// What of a note may leave: an allowlist of its fields, with secrets masked.
import { checkLengths, checkSize, topicFrom } from "../notes/draft.ts";
import { clip, oneLine } from "../platform/text.ts";
import { LIMITS } from "../store/limits.ts";
import { type Anchor, mapBody, type Note } from "../store/note.ts";
import { storedForm } from "../store/note-format.ts";
import type { Store } from "../store/store.ts";
import { literalRule } from "../trust/secrets/find.ts";
import type { Rule } from "../trust/secrets/rule.ts";
import { type RedactedRecord, redactRecord, redactText } from "./redact.ts";

export interface PublishOptions {
  readonly includeEvidence?: boolean;
}

const MADE_BY_US = new Set([
  ...["id", "kind", "exact_kind", "provenance", "exact_provenance", "created", "created_utc", "supersedes"],
  ...["sha", "tree", "parent", "patch_id", "pr"].map((key) => `anchor.${key}`),
]);

export async function outgoingNote(store: Store, note: Note, options: PublishOptions): Promise<RedactedRecord> {
  const rules = store.config.deny.filter((literal) => literal.trim() !== "").map(literalRule);
  const { id, kind, provenance, capturedVia, created, supersedes } = note;
  const allowed: Note = {
    ...{ id, kind, provenance, capturedVia, created, supersedes },
    topic: await safeTopic(note, rules),
    display: store.config.attribution === "named" ? clip(store.config.display, LIMITS.displayName) : "",
    body: mapBody(note.body, (text, field) => (field === "evidence" && !options.includeEvidence ? "" : text)),
    anchor: { ...note.anchor, names: await safeNames(note.anchor, rules) },
  };
  const record = await redactRecord(storedForm(allowed, { redacted: true }), MADE_BY_US, rules);
  if (record.masks.length > 0) checkLengths(JSON.parse(record.content), " once its secrets are masked");
  checkSize(Buffer.byteLength(record.content), LIMITS.defaultEntryBytes);
  return record;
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
