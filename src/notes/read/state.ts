// Everything that is derived about a note when it is read.

import { assessNotes, type Condition } from "../../anchors/freshness.ts";
import { isStale } from "../../anchors/freshness-levels.ts";
import { hasLanded, type Placement, placeNotes, unplaced } from "../../anchors/placement/placement.ts";
import { renameFollower } from "../../anchors/renames.ts";
import { type IndexedNote, usersSharingIds } from "../../index/queries/notes.ts";
import { isStanding } from "../../index/reasons/decision-record.ts";
import { isCommitMessage } from "../../index/refresh/choose-copy.ts";
import type { TrustLevel } from "../../trust/trust.ts";
import { noteForAgent } from "../../trust/unvouched.ts";
import { correctionsOf, type Whose } from "../corrections.ts";
import { fileUnderPresentPaths } from "../upkeep/follow-code.ts";
import { confirmationsIn, lastOf, movedBy, upkeepOf } from "../upkeep/records.ts";
import type { Reader } from "./reader.ts";

export interface NoteState {
  readonly placement: Placement;
  readonly condition: Condition;
  readonly trust: TrustLevel;
  /** For a note that was copied from a commit. */
  readonly commitAuthorTrust?: TrustLevel;
  /** Other users with a note under the same id. */
  readonly otherUsers: readonly string[];
  /** Its corrections, and the record that retires it. */
  readonly supersededBy: readonly string[];
  /** The upkeep records that count for it, oldest first. */
  readonly upkeep: readonly (IndexedNote & { readonly trust: TrustLevel })[];
}

export type NoteWithState = IndexedNote & NoteState;

type Judged = Pick<NoteState, "placement" | "condition">;

export function conditionsOf(reader: Reader, notes: readonly IndexedNote[]): Map<number, Condition> {
  return new Map([...placeAndAssess(reader, notes)].map(([key, { condition }]) => [key, condition]));
}

export function placeAndAssess(reader: Reader, notes: readonly IndexedNote[]): Map<number, Judged> {
  return judge(reader, notes, upkeepOf(reader, notes));
}

/** It has been corrected or retired, or is a decision that no longer stands. */
export function isSetAside({ supersededBy, record }: NoteWithState): boolean {
  return supersededBy.length > 0 || (record !== undefined && !isStanding(record.status));
}

export function unknownCondition(paths: readonly string[]): Condition {
  return { freshness: "unknown", paths, globs: [], lines: [], partlyNoted: [] };
}

/** A note that has been moved comes back with its new paths. */
export function withState<Held extends IndexedNote>(
  reader: Reader,
  notes: readonly Held[],
  whose: Whose = {},
): (Held & NoteState)[] {
  const ids = notes.map(({ note }) => note.id);
  const upkeep = upkeepOf<IndexedNote>(reader, notes, whose);
  const judged = judge(reader, notes, upkeep);
  const sharing = usersSharingIds(reader.index, ids);
  const corrections = correctionsOf(reader, notes, whose);
  return notes.map((held) => {
    const records = upkeep.get(held) ?? [];
    const move = lastOf(records, "move");
    const note = reader.isForAgent ? noteForAgent(held) : held.note;
    return {
      ...held,
      note: move ? movedBy(note, move.note) : note,
      placement: judged.get(held.key)?.placement ?? unplaced("unknown"),
      condition: judged.get(held.key)?.condition ?? unknownCondition(held.note.anchor.paths),
      trust: reader.trust.levelOf(held),
      commitAuthorTrust: held.commitAuthor && reader.trust.levelOfUser(held.commitAuthor.user),
      otherUsers: sharing.get(held.note.id)?.filter((user) => user !== held.user) ?? [],
      supersededBy: corrections.get(held.note.id) ?? [],
      upkeep: records.map((record) => ({ ...record, trust: reader.trust.levelOf(record) })),
    };
  });
}

/** A note is current if its code is as its writer saw it, or as anyone did who confirmed it. */
function judge(
  reader: Reader,
  notes: readonly IndexedNote[],
  upkeep: ReadonlyMap<IndexedNote, readonly IndexedNote[]>,
): Map<number, Judged> {
  const sightingsOf = (held: IndexedNote): IndexedNote[] => {
    const records = upkeep.get(held) ?? [];
    return [...confirmationsIn(records), lastOf(records, "move") ?? held];
  };
  const all = [...new Set([...notes, ...notes.flatMap(sightingsOf)])];
  const placements = placeNotes(reader, all);
  // A message or a record names whole files, of which most lines are not its subject, so a change to them says nothing.
  const hasCode = (held: IndexedNote): boolean => !held.record && !isCommitMessage(held);
  const conditions = assessNotes(reader, all.filter(hasCode), placements);
  const follow = renameFollower(reader);
  for (const { key, note } of all.filter((held) => !hasCode(held))) {
    const seq = reader.checkout.graph.find(note.anchor.sha)?.seq ?? Number.POSITIVE_INFINITY;
    conditions.set(key, unknownCondition(note.anchor.paths.map((path) => follow(path, seq))));
  }
  const judged = new Map(
    notes.map((held) => {
      const sightings = sightingsOf(held);
      const seen = sightings.flatMap(({ key }) => conditions.get(key) ?? []);
      const known = seen.filter(({ freshness }) => freshness !== "unknown");
      const condition = known.find(({ freshness }) => !isStale(freshness)) ?? known[0] ?? seen.at(-1);
      const own = placements.get(held.key) ?? unplaced("unknown");
      // Whoever confirms or moves a change whose commit was never found says that it has landed.
      const isLost = own.state === "orphaned" || own.state === "pending";
      const vouched = isLost ? sightings.flatMap(({ key }) => placements.get(key) ?? []).find(hasLanded) : undefined;
      const placement: Placement = vouched ? { ...vouched, state: "rewritten", via: "upkeep" } : own;
      // A confirmation says that the lesson holds, and not that the change is back.
      const revertedBy = conditions.get(held.key)?.revertedBy;
      const present = condition ?? unknownCondition(held.note.anchor.paths);
      return [held.key, { placement, condition: revertedBy ? { ...present, revertedBy } : present }];
    }),
  );
  fileUnderPresentPaths(reader, notes, ({ key }) => judged.get(key)?.condition);
  return judged;
}
