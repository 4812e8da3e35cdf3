// A note as every front end shows it: placed, with its writer's trust, and sanitised unless it is our own.

import type { Freshness } from "../../anchors/freshness-levels.ts";
import type { Placement } from "../../anchors/placement/placement.ts";
import type { IndexedNote } from "../../index/queries/notes.ts";
import type { RecordStatus } from "../../index/reasons/decision-record.ts";
import type { HeldNote, Scope } from "../../index/refresh/choose-copy.ts";
import { isCommitMessage } from "../../index/refresh/choose-copy.ts";
import { utcSeconds } from "../../platform/clock.ts";
import { shortId } from "../../store/formats/ids.ts";
import {
  type Body,
  type BodyField,
  type Kind,
  type LineRange,
  mapBody,
  type Provenance,
  type UpkeepAction,
} from "../../store/formats/note.ts";
import { sanitise, sanitiseLine, sanitiseName } from "../../trust/sanitise.ts";
import type { TrustLevel } from "../../trust/trust.ts";
import { confirmationsIn, lastOf } from "../upkeep/records.ts";
import type { Reader } from "./reader.ts";
import { type NoteState, withState } from "./state.ts";

export type Source = "note" | "commit" | "record";

/** The `--json` form of a note. Its keys are a public contract. */
export interface NoteView {
  readonly id: string;
  readonly short_id: string;
  readonly kind: Kind;
  readonly topic: string;
  readonly created: string;
  readonly body: Body;
  readonly paths: readonly string[];
  readonly names: readonly string[];
  readonly lines: readonly LineRange[];
  /** Where its files and its noted or changed lines are in the work tree. */
  readonly now: { readonly paths: readonly string[]; readonly lines: readonly LineRange[] };
  readonly provenance: Provenance;
  /** Where its words are from: a note, a commit's message in this clone, or a decision record. */
  readonly source: Source;
  /** Only on a decision record. */
  readonly record?: { readonly path: string; readonly status: RecordStatus };
  readonly scope: Scope;
  /** Fields of a published note that were not published with it. */
  readonly private_fields: readonly BodyField[];
  /** For a note that this clone copied from a commit, that commit's. For a fetched note, always whoever published it. */
  readonly author: {
    readonly user: string;
    readonly device: string;
    readonly name: string | null;
    readonly trust: TrustLevel;
    readonly verified: boolean;
    /** The writer asked not to be named. */
    readonly anonymous: boolean;
    /** It came from a remote that is not the team's, so no trust in its writer lets it in. */
    readonly outside?: true;
  };
  /** Only on an inferred note. Null if this clone lacks the commit, or its message does not bear a fetched note out. */
  readonly commit_author?: { readonly user: string; readonly name: string | null } | null;
  /** On a note that `author` vouched for: the original, and its writer as far as they chose to be named. */
  readonly vouched_for?: { readonly id: string; readonly user: string | null; readonly name: string | null };
  /** Its writer has said that it stays private. */
  readonly kept_private?: true;
  readonly anchor: Placement & {
    /** The commit that was checked out when the note was written, with its subject and branch. */
    readonly written_on: string | null;
    readonly subject: string;
    readonly branch: string;
  };
  readonly freshness: Freshness;
  /** The commit that undid its change, if one has. */
  readonly reverted_by?: string;
  readonly supersedes: readonly string[];
  /** The corrections of this note by writers whom the reader trusts. */
  readonly superseded_by: readonly string[];
  /** The last confirmation since it was written or moved. These three are absent where there is none. */
  readonly confirmed?: UpkeepView;
  /** The record from which it has its `paths` and `lines`. */
  readonly moved?: UpkeepView;
  /** The record is also among `superseded_by`. */
  readonly retired?: UpkeepView;
  /** Only on an upkeep record: what it does, and to which note. */
  readonly upkeep_of?: { readonly action: UpkeepAction; readonly note: string };
  /** Other writers (`<user>` or `<user>/<device>`) that hold different text under this id. */
  readonly clashes: readonly string[];
  /** The id of the task that it is a decision of. */
  readonly task?: string;
}

/** Who did some upkeep of a note, and when. */
export interface UpkeepView extends Pick<NoteView, "id" | "created" | "author" | "provenance" | "scope"> {
  readonly why?: string;
}

export function viewsOf(reader: Reader, notes: readonly IndexedNote[]): NoteView[] {
  return withState(reader, notes).map(viewOf);
}

export function viewOf(held: HeldNote & NoteState): NoteView {
  return fullViewOf({ ...held, note: { ...held.note, body: held.brief ?? held.note.body } });
}

/** With all of a commit's message or a decision record, and not just the sentences that give the reason. */
export function fullViewOf(held: HeldNote & NoteState): NoteView {
  // An inferred note is ours, but its words are those of whoever wrote the commit. So too with one that we vouched for.
  const isOwnWords = held.own && held.note.provenance !== "inferred" && !held.record && !held.note.vouchedFor;
  return buildView({ ...held, note: { ...held.note, body: { ...held.brief, ...held.note.body } } }, isOwnWords);
}

/** For a person who asks for the writer's own words, links and all. Never for an agent. */
export function rawViewOf(held: HeldNote & NoteState): NoteView {
  return buildView(held, true);
}

function buildView(held: HeldNote & NoteState, asWritten: boolean): NoteView {
  const { note, user, condition } = held;
  const line = asWritten ? (text: string): string => text : sanitiseLine;
  const cleanRange = (range: LineRange): LineRange => ({ ...range, path: line(range.path) });
  return {
    id: note.id,
    short_id: shortId(note.id),
    kind: note.kind,
    topic: line(note.topic),
    created: utcSeconds(note.created),
    body: asWritten ? note.body : mapBody(note.body, sanitise),
    paths: note.anchor.paths.map(line),
    names: note.anchor.names.map(line),
    lines: note.anchor.lines.map(cleanRange),
    now: { paths: condition.paths.map(line), lines: condition.lines.map(cleanRange) },
    provenance: note.provenance,
    source: held.record ? "record" : isCommitMessage(held) ? "commit" : "note",
    record: held.record && { ...held.record, path: line(held.record.path) },
    scope: held.scope,
    private_fields: held.privateFields,
    author: authorOf(held),
    commit_author: note.provenance === "inferred" ? commitAuthorOf(held) : undefined,
    vouched_for: note.vouchedFor && {
      id: note.vouchedFor.id,
      user: note.vouchedFor.user ?? null,
      name: sanitiseName(note.vouchedFor.name ?? "") || null,
    },
    kept_private: (held.scope === "private" && note.keptPrivate) || undefined,
    anchor: {
      ...held.placement,
      written_on: note.anchor.sha || null,
      subject: line(note.anchor.subject),
      branch: line(note.anchor.branch),
    },
    freshness: condition.freshness,
    reverted_by: condition.revertedBy,
    supersedes: note.supersedes,
    superseded_by: held.supersededBy,
    confirmed: upkeepView(confirmationsIn(held.upkeep)[0]),
    moved: upkeepView(lastOf(held.upkeep, "move")),
    retired: upkeepView(lastOf(held.upkeep, "retire")),
    upkeep_of: note.upkeep && { action: note.upkeep.action, note: note.upkeep.note },
    clashes: [...held.otherUsers, ...held.differingDevices.map((other) => `${user}/${other}`)],
    task: note.task,
  };
}

function upkeepView(record: NoteState["upkeep"][number] | undefined): UpkeepView | undefined {
  if (!record) return undefined;
  const { id, created, provenance, body } = record.note;
  const why = body.why && sanitise(body.why);
  return { id, created: utcSeconds(created), author: authorOf(record), provenance, scope: record.scope, why };
}

function commitAuthorOf({ commitAuthor }: HeldNote): NoteView["commit_author"] {
  return commitAuthor ? { user: commitAuthor.user, name: sanitiseName(commitAuthor.name) || null } : null;
}

function authorOf(held: HeldNote & Pick<NoteState, "trust" | "commitAuthorTrust">): NoteView["author"] {
  const { note, user, device, trust, commitAuthorTrust = "untrusted" } = held;
  if (held.record) return { user: "", device: "", name: null, trust: "committer", verified: false, anonymous: true };
  const copied = held.own ? commitAuthorOf(held) : undefined;
  if (copied && copied.user !== user)
    return {
      user: copied.user,
      device: "",
      name: copied.name,
      trust: commitAuthorTrust,
      verified: false,
      anonymous: false,
    };
  const name = sanitiseName(note.display) || null;
  return {
    user,
    device,
    name,
    trust,
    verified: held.verdict === "verified",
    anonymous: note.anonymous === true,
    outside: held.verdict === "outside" || undefined,
  };
}
