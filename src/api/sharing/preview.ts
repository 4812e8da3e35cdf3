// What a person is shown before anything leaves.

import { utcSeconds } from "../../platform/clock.ts";
import { type InWords, inWords } from "../../sharing/publish/in-words.ts";
import type { PlannedRecord } from "../../sharing/publish/outgoing-task.ts";
import type { Preview, PublishPlan } from "../../sharing/publish/publish.ts";
import { type RecordedChange, stemOf } from "../../tasks/storage/record-format.ts";
import { taskNamedBy } from "../../tasks/storage/unpublished.ts";

export interface PreviewedFile {
  /** Its path in the ref. */
  readonly path: string;
  /** The exact text that leaves. */
  readonly content: string;
  /** What was masked, and in which field. */
  readonly masks: readonly { readonly field: string; readonly kind: string }[];
}

export interface PreviewedNote extends PreviewedFile, InWords {
  readonly id: string;
  readonly sha256: string;
  /** The id that it had when it was purged. */
  readonly former_id?: string;
  /** It has evidence, which stays private. */
  readonly withholds_evidence: boolean;
  /** Its files that stay private, because git does not track them. */
  readonly untracked: readonly string[];
  /** Its paths that stay private, because its writer may not have chosen them. */
  readonly guessed: readonly string[];
  /** No line of its change can leave, so it will belong to no commit. */
  readonly unanchored: boolean;
  /** The id of a note with no words that goes with it, to say that it is superseded. */
  readonly stand_in?: string;
}

export interface PreviewedTask extends PreviewedFile {
  readonly id: string;
  readonly slug: string;
  /** The same as `content`, as a field and its value for each change. */
  readonly changes: readonly (readonly [field: string, value: string])[];
}

export interface PublishPreview {
  readonly ref: string;
  readonly remote: { readonly name: string; readonly url?: string };
  /** The name and address on the commit, where they are the user's. */
  readonly committer?: { readonly name: string; readonly email: string };
  readonly notes: readonly PreviewedNote[];
  /** A large task takes several. */
  readonly tasks: readonly PreviewedTask[];
  /** What would make readers take these otherwise than their writer means. */
  readonly warnings: readonly string[];
}

/** A copy, so that nothing done to it changes what leaves. */
export function describePreview(plan: Preview & Partial<PublishPlan>): PublishPreview {
  const { ref, remote, committer, records = [], unknownPolicyKeys = [], lacksKey } = plan;
  const notes = plan.notes.map(({ id, content, masks, sha256, ...note }) => ({
    ...{ id, path: `entries/${id}.json`, content, masks, sha256 },
    ...inWords(content),
    former_id: note.formerId,
    withholds_evidence: note.withholdsEvidence,
    untracked: note.untracked ?? [],
    guessed: note.guessed ?? [],
    unanchored: note.isUnanchored === true,
    stand_in: note.standIn?.id,
  }));
  const noKey =
    "You have enrolled a key, but not in this clone, so readers will take this for an impostor's. Run `logbook key enroll`.";
  const warnings = [
    ...unknownPolicyKeys.map((key) => `The policy's key "${key}" does nothing. Is it misspelt?`),
    ...(lacksKey ? [noKey] : []),
  ];
  return structuredClone({ ref, remote, committer, notes, tasks: records.map(describeTask), warnings });
}

/** Read back from the bytes that go out, because a body is hard to check as one line of JSON. */
function describeTask(record: PlannedRecord): PreviewedTask {
  const { task: id, slug, content, masks, ties } = record;
  const changes = record.changes.map((change) => {
    const other = ties?.get(taskNamedBy(change) ?? "");
    return [change.field, textOf(change) + (other ? ` (${other})` : "")] as const;
  });
  return { id, slug, path: `tasks/${stemOf(record)}.json`, content, masks, changes };
}

function textOf({ field, item, value, at }: RecordedChange): string {
  if (value === null) return `${item} (removed)`.trim();
  if (Array.isArray(value)) return value.join(", ") || "no files";
  if (value === true) return item || utcSeconds(at);
  if (field === "claim" || field === "release") return [utcSeconds(at), ...Object.values(value)].join("  ");
  return typeof value === "object" ? Object.values(value).filter(Boolean).join("  ") : String(value);
}
