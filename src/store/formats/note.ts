// A note as the program holds it. note-format.ts has the stored form.

export const KINDS = ["finding", "change", "decision", "rule"] as const;
export type Kind = (typeof KINDS)[number];

export const PROVENANCES = ["user-written", "agent-written", "user-edited", "inferred"] as const;
export type Provenance = (typeof PROVENANCES)[number];

/** The fields that a writer fills in, in reading order. */
export const WRITTEN_FIELDS = [
  "summary",
  "what",
  "wrong",
  "why",
  "fix",
  "ruled_out",
  "evidence",
  "on_command",
] as const;
export type WrittenField = (typeof WRITTEN_FIELDS)[number];

/** Later versions of the Python tool write four more, which we show and keep. */
export const BODY_FIELDS = [...WRITTEN_FIELDS, "context", "decided", "open", "scale"] as const;
export type BodyField = (typeof BODY_FIELDS)[number];

export type Body = { readonly [Field in BodyField]?: string };

export interface LineRange {
  readonly path: string;
  readonly start: number;
  readonly end: number;
}

/** One file's part of a change, as marks. See anchors/fingerprints/prints.ts. */
export interface Print {
  readonly path: string;
  readonly from?: string;
  /** Chains of the runs that it added, split by `|`. */
  readonly added: string;
  /** Where the same lines stand twice in the file: the landmarks above and below its first chain. */
  readonly between?: string;
  /** Some of the runs that it ended. */
  readonly removed: string;
  /** For each mark of `added`, the mark of the same lines' tokens, which a formatter leaves alone. */
  readonly tokens?: string;
  /** For each chain of a small change, the marks that know its lines after a slight edit. Split by `|`. */
  readonly alike?: string;
}

/** How one noted file looked. See anchors/fingerprints/marking.ts. */
export interface Watch {
  readonly path: string;
  readonly size: number;
  /** The mark of the whole file; empty if it holds a secret. */
  readonly hash: string;
  /** The noted stretches, split by `|`; empty if the note is about the whole file. */
  readonly spans: string;
  /** The marks of each span's tokens, split by `|`; or else that of the whole file's. */
  readonly tokens?: string;
}

/** Where a note was written. Unknown values are empty. */
export interface Anchor {
  readonly sha: string;
  readonly tree: string;
  readonly parent: string;
  readonly patch_id: string;
  readonly subject: string;
  readonly date: string;
  readonly branch: string;
  readonly pr: string;
  readonly dirty: boolean;
  /** Files, folders and globs, relative to the repository. */
  readonly paths: readonly string[];
  /** Which of `paths` are globs. */
  readonly globs: readonly string[];
  /** What people call those files: `fct_revenue` for `models/fct_revenue.sql`. */
  readonly names: readonly string[];
  readonly lines: readonly LineRange[];
  /** Where its branch left the default one, and the patch id of all since. */
  readonly merge_base: string;
  readonly range_pid: string;
  /** Its change was not committed yet, so `sha` is only where that work started. */
  readonly uncommitted: boolean;
  /** Commits that `sha` had been rewritten into when the note was published. */
  readonly rewrites: readonly string[];
  readonly prints: readonly Print[];
  readonly watch: readonly Watch[];
}

/** A private note's wait for the commit it belongs to. It is never published. */
export interface Waiting {
  /** The worktree's git directory, relative to the common one. */
  readonly worktree: string;
  /** The newest entry of that worktree's reflog when the note was written. */
  readonly after: string;
  /** Only a commit on this branch will do. */
  readonly branch?: string;
  /** No paths were typed, so it takes those of that commit. */
  readonly takes_paths?: boolean;
}

/** What the writer gave, as against what was taken from the work at hand. It is never published. */
export interface Named {
  readonly paths: readonly string[];
  readonly commit?: boolean;
}

export const UPKEEP_ACTIONS = ["confirm", "move", "retire"] as const;
export type UpkeepAction = (typeof UPKEEP_ACTIONS)[number];

/** What an upkeep record says of another note. The record's anchor is the code that it confirms or moves the note to. */
export interface Upkeep {
  readonly action: UpkeepAction;
  readonly note: string;
  /** That note's writer. Empty for a note from a commit, which each clone makes for itself. */
  readonly user: string;
  /** One more than the highest that its writer had seen on that note, so that no clock decides which is last. */
  readonly tick: number;
}

/** The note that a maintainer's copy was made from. Its writer is named as far as they chose to be. */
export interface Original {
  readonly id: string;
  readonly user?: string;
  readonly name?: string;
}

export interface Note {
  readonly id: string;
  readonly kind: Kind;
  readonly provenance: Provenance;
  readonly capturedVia: string;
  readonly topic: string;
  /** Unix milliseconds. */
  readonly created: number;
  /** The writer's name, if they chose to give it. Anyone can claim any name. */
  readonly display: string;
  readonly anonymous?: boolean;
  readonly supersedes: readonly string[];
  /** The ids under which it was published and purged. */
  readonly formerIds?: readonly string[];
  /** The id of the task that it is a decision of. */
  readonly task?: string;
  /** It is no note of its own, but an upkeep record. */
  readonly upkeep?: Upkeep;
  readonly body: Body;
  readonly anchor: Anchor;
  readonly vouchedFor?: Original;
  /** Its writer has said that it stays private, so nothing offers to publish it. */
  readonly keptPrivate?: boolean;
  readonly named?: Named;
  readonly waiting?: Waiting;
}

export const EMPTY_ANCHOR: Anchor = {
  sha: "",
  tree: "",
  parent: "",
  patch_id: "",
  subject: "",
  date: "",
  branch: "",
  pr: "",
  dirty: false,
  paths: [],
  globs: [],
  names: [],
  lines: [],
  merge_base: "",
  range_pid: "",
  uncommitted: false,
  rewrites: [],
  prints: [],
  watch: [],
};

export function bodyEntries(body: Body): [BodyField, string][] {
  return BODY_FIELDS.flatMap((field) => (body[field] ? [[field, body[field]]] : []));
}

/** A body with each text replaced; those that become empty are left out. */
export function mapBody(body: Body, change: (text: string, field: BodyField) => string): Body {
  const changed = bodyEntries(body).map(([field, text]) => [field, change(text, field)]);
  return Object.fromEntries(changed.filter(([, text]) => text !== ""));
}

/** Only a note in which someone says why, or how wrong, is worth an agent's attention. */
export function givesReason(note: Note): boolean {
  return note.provenance !== "inferred" && !note.upkeep && Boolean(note.body.why || note.body.wrong);
}

export const STAND_IN = "stand-in";

/** It has no words, and only keeps other notes superseded. See sharing/purge/stand-ins.ts. */
export function isStandIn({ capturedVia, provenance }: Note): boolean {
  return capturedVia === STAND_IN && provenance === "inferred";
}
