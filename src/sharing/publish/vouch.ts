// A maintainer's copy of a contributor's note. The team fetches no fork, so the copy is whole, and an ordinary note of
// the maintainer's that supersedes the original. That way every release shows it, once.
import { label } from "../../index/labels.ts";
import { filterNotes, type IndexedNote, notesByIdPrefix } from "../../index/queries/notes.ts";
import { findNote } from "../../notes/read/find-notes.ts";
import { type Reader, type ReadOptions, withReader } from "../../notes/read/reader.ts";
import { inOrder, lastOf, movedBy } from "../../notes/upkeep/records.ts";
import { ambiguityError, LogbookError } from "../../platform/errors.ts";
import { sha256 } from "../../platform/hash.ts";
import { recordIdOf, shortId, timeOfId } from "../../store/formats/ids.ts";
import type { Anchor, Note, Original } from "../../store/formats/note.ts";
import { holds, type OwnState, readOwnState } from "../../store/refs/own-state.ts";
import type { Store } from "../../store/store.ts";
import type { Policy } from "../../store/team/policy.ts";
import { sanitiseName } from "../../trust/sanitise.ts";
import { outgoingNote, type PublishOptions } from "./outgoing-note.ts";
import { policyForPublishing } from "./policy-check.ts";
import { type PlannedNote, type Preview, previewOf } from "./publish.ts";

export interface VouchPlan extends Preview {
  /** The ids of the originals that someone whom this clone trusts has vouched for. */
  readonly alreadyVouched: readonly string[];
}

export async function planVouch(
  store: Store,
  names: readonly string[],
  options: PublishOptions & ReadOptions,
): Promise<VouchPlan> {
  const state = readOwnState(store);
  const policy = policyForPublishing(store);
  const found = await withReader(store, options, (reader) => names.map((name) => findOriginal(reader, name)));
  const notes = new Map<string, PlannedNote>();
  for (const { held, anchor, isIdShared } of found.filter(({ isVouched }) => !isVouched)) {
    const id = idOfCopy(state, held);
    const copy: Note = {
      ...held.note,
      ...{ anchor, task: undefined, formerIds: undefined, vouchedFor: creditTo(held, policy) },
      // A correction names an id alone, and would also set aside the other user's note.
      supersedes: [...held.note.supersedes, ...(isIdShared ? [] : [held.note.id])],
    };
    // Its evidence is out already.
    const record = await outgoingNote(store, policy, copy, id, { ...options, includeEvidence: true });
    notes.set(id, { ...record, id, sha256: sha256(record.content), withholdsEvidence: false });
  }
  const alreadyVouched = found.flatMap(({ held, isVouched }) => (isVouched ? held.note.id : []));
  return { ...previewOf(store, state, [...notes.values()]), alreadyVouched };
}

interface Found {
  readonly held: IndexedNote;
  readonly anchor: Anchor;
  readonly isIdShared: boolean;
  readonly isVouched: boolean;
}

function findOriginal(reader: Reader, name: string): Found {
  const { index, trust } = reader;
  const held = findNote(reader, name);
  const { id } = held.note;
  const holders = notesByIdPrefix(index, id, 100).map(({ user }) => `${user}/${id}`);
  if (holders.length > 1 && !name.includes("/"))
    throw ambiguityError(
      "ambiguous-id",
      `More than one writer has a note ${name}.`,
      "Name it with its writer.",
      holders,
    );
  const refuse = (why: string, hint: string): LogbookError =>
    new LogbookError("cannot-vouch", `Note ${shortId(id)} ${why}.`, { hint });
  if (held.own) throw refuse("is your own", `Share it with \`logbook publish ${shortId(id)}\`.`);
  if (held.verdict === "impostor")
    throw refuse(
      "bears the id of a user whose keys did not sign it",
      "If it is true all the same, write it as your own note.",
    );
  if (held.note.provenance === "inferred" || held.note.upkeep)
    throw refuse("is not a written note", "Vouch for the note that it is about, or say the same yourself.");
  const labels = [label("supersedes", id)];
  const later = filterNotes(index, { labels, standIns: true }).find(({ user }) => user === held.user);
  if (later)
    throw refuse("has been corrected or retired by its writer", `See \`logbook show ${shortId(later.note.id)}\`.`);
  const copies = filterNotes(index, { labels, audience: trust.audience });
  const isVouched = copies.some(({ note }) => note.vouchedFor?.id === id);
  return { held, anchor: presentAnchor(reader, held), isIdShared: holders.length > 1, isVouched };
}

/** Where its writer last moved it. The team does not fetch that record, and it does not name the copy. */
function presentAnchor({ index }: Reader, { note, user }: IndexedNote): Anchor {
  const records = filterNotes(index, { labels: [label("upkeep", note.id)], standIns: true });
  const move = lastOf(records.filter((one) => one.user === user && one.verdict !== "impostor").sort(inOrder), "move");
  if (!move) return note.anchor;
  const { anchor } = move.note;
  return note.kind === "change" ? { ...movedBy(note, move.note).anchor, watch: anchor.watch } : anchor;
}

/** Derived, so that vouching twice makes one copy. Readers remember a tombstone, so a purged id is passed over. */
function idOfCopy(state: OwnState, { user, note }: IndexedNote): string {
  let id = recordIdOf(timeOfId(note.id), sha256(`vouch ${state.writer.user} ${user} ${note.id}`));
  while (holds(state, "tombstones", id)) id = recordIdOf(timeOfId(id), sha256(id));
  return id;
}

/** No more than the writer chose to tell, and the policy allows. */
function creditTo({ user, note }: IndexedNote, { attribution }: Policy): Original {
  const writer = note.vouchedFor ?? { user: note.anonymous ? undefined : user, name: note.display };
  if (attribution === "none" || !writer.user) return { id: note.id };
  const name = attribution === "named" ? sanitiseName(writer.name ?? "") : "";
  return { id: note.id, user: writer.user, ...(name ? { name } : {}) };
}
