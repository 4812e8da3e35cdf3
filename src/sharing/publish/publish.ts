// The one way out. A plan holds the exact bytes; applying it writes those bytes, or nothing.

import { pushAddress } from "../../git/config.ts";
import type { DefaultBranch } from "../../git/history/branches.ts";
import { type Identity, NOBODY } from "../../git/objects/write-commit.ts";
import { noSuchNote } from "../../notes/read/note-names.ts";
import { resolveOwnId } from "../../notes/read/own-notes.ts";
import { awaitsItsLines, withTheirUpkeep } from "../../notes/upkeep/unpublished.ts";
import { LogbookError } from "../../platform/errors.ts";
import { sha256 } from "../../platform/hash.ts";
import { unique } from "../../platform/lists.ts";
import { shortId } from "../../store/formats/ids.ts";
import { readPrivateNote } from "../../store/private-log.ts";
import { committerOf } from "../../store/refs/committer.ts";
import { editOwnRef, type RefEdit } from "../../store/refs/own-ref.ts";
import { holds, type OwnState, readOwnState } from "../../store/refs/own-state.ts";
import { ownRef } from "../../store/refs/ref-names.ts";
import { dropReminders } from "../../store/reminders.ts";
import { openStore, pinnedRemote, requireWriter, type Store } from "../../store/store.ts";
import { findDefault, listBranchRefs } from "../../store/team/default-branch.ts";
import type { Policy } from "../../store/team/policy.ts";
import { signersIn } from "../../store/team/signers.ts";
import { signersFileOf } from "../../store/team/team-files.ts";
import { stemOf } from "../../tasks/storage/record-format.ts";
import { ownRules } from "../../trust/secrets/own-rules.ts";
import { type StandIn, standInForReissue } from "../purge/stand-ins.ts";
import { withoutGuessedPaths } from "./guessed-paths.ts";
import { outgoingAnchor } from "./outgoing-anchor.ts";
import { outgoingNote, type PublishOptions } from "./outgoing-note.ts";
import type { PlannedRecord } from "./outgoing-task.ts";
import { policyForPublishing } from "./policy-check.ts";
import type { RedactedRecord } from "./redact.ts";
import { newIdsFor, reissueNote } from "./reissue.ts";
import { type TeamHistory, teamHistory } from "./team-history.ts";

export interface PlannedNote extends RedactedRecord {
  readonly id: string;
  /** Its id in the private log, where that was purged and so cannot be used again. */
  readonly formerId?: string;
  readonly sha256: string;
  /** The note has evidence, which stays private. */
  readonly withholdsEvidence: boolean;
  /** Its files that stay private, because git does not track them. */
  readonly untracked?: readonly string[];
  /** Its paths that stay private, because its writer may not have chosen them. */
  readonly guessed?: readonly string[];
  /** It is a change that no reader could find, so it goes out tied to no commit. */
  readonly isUnanchored?: boolean;
  /** Goes with it, if it was superseded under a former id. */
  readonly standIn?: StandIn;
}

/** What a person is shown before they agree. */
export interface Preview {
  readonly ref: string;
  readonly remote: { readonly name: string; readonly url: string | undefined };
  /** The name and address on the commit, where they are the user's. */
  readonly committer: Identity | undefined;
  readonly notes: readonly PlannedNote[];
  /** Changes to tasks. */
  readonly records?: readonly PlannedRecord[];
}

export interface PublishPlan extends Preview {
  readonly options: PublishOptions;
  readonly alreadyPublished: readonly string[];
  /** How many notes the ref holds before these. */
  readonly recordsInRef: number;
  /** The user has a key on the default branch and this clone has none, so readers will not believe it. */
  readonly lacksKey: boolean;
  readonly unknownPolicyKeys: readonly string[];
}

export function previewOf(store: Store, state: OwnState, notes: readonly PlannedNote[]): Preview {
  const name = pinnedRemote(store);
  const [remote, identity] = [{ name, url: pushAddress(store.repo, name) }, committerOf(store)];
  return { ref: ownRef(state.writer), remote, committer: identity === NOBODY ? undefined : identity, notes };
}

/** What a plan starts from. */
export interface Ground {
  readonly state: OwnState;
  readonly branch: DefaultBranch | undefined;
  readonly policy: Policy;
  readonly team: TeamHistory;
}

export function groundOf(store: Store): Ground {
  const refs = listBranchRefs(store, ownRef(requireWriter(store)));
  const [state, { branch }] = [readOwnState(store, refs), findDefault(store, refs)];
  return { state, branch, policy: policyForPublishing(store, branch), team: teamHistory(store, refs, branch) };
}

/** Writes nothing: until a person agrees, no byte of a note is in any git object. */
export async function planPublish(
  store: Store,
  names: readonly string[],
  options: PublishOptions,
  { state, branch, policy, team }: Ground = groundOf(store),
): Promise<PublishPlan> {
  const ids: string[] = [];
  for (const name of names) ids.push(await resolveOwnId(store, state, name));
  const notes: PlannedNote[] = [];
  const unpublished = withTheirUpkeep(store, state, ids).filter((one) => !holds(state, "entries", one));
  const newIds = newIdsFor(store, state, unpublished);
  for (const id of unpublished)
    notes.push(await planNote(store, policy, team, { privateId: id, id: newIds.get(id) ?? id }, options));
  return {
    ...previewOf(store, state, notes),
    options,
    alreadyPublished: unique(ids).filter((id) => holds(state, "entries", id)),
    recordsInRef: state.files.entries.size,
    unknownPolicyKeys: policy.unknownKeys,
    lacksKey: !store.config.signing_key && hasKeyListed(store, branch, state.writer.user),
  };
}

function hasKeyListed(store: Store, branch: DefaultBranch | undefined, user: string): boolean {
  return signersIn(signersFileOf(store.repo, branch)).some((line) => line.user === user);
}

async function planNote(
  store: Store,
  policy: Policy,
  team: TeamHistory,
  { privateId, id }: { privateId: string; id: string },
  options: PublishOptions,
): Promise<PlannedNote> {
  const found = readPrivateNote(store, privateId);
  if (!found) throw noSuchNote(privateId);
  const { note } = found;
  if (found.shelf === "pending" || awaitsItsLines(note)) {
    throw new LogbookError("pending", `Note ${shortId(privateId)} is waiting for the next commit.`, {
      hint: "Commit the change, then publish the note.",
    });
  }
  const { note: narrowed, guessed } = withoutGuessedPaths(store.repo, note);
  const { anchor, ...left } = await outgoingAnchor(store, team, narrowed, ownRules(store, policy));
  const formerIds = id === privateId ? note.formerIds : [...(note.formerIds ?? []), privateId];
  const record = await outgoingNote(store, policy, { ...note, anchor, formerIds }, id, options);
  const withholdsEvidence = Boolean(note.body.evidence) && !options.includeEvidence;
  return {
    ...record,
    id,
    formerId: id === privateId ? undefined : privateId,
    sha256: sha256(record.content),
    withholdsEvidence,
    ...left,
    guessed,
    standIn: formerIds && (await standInForReissue(store, privateId, id)),
  };
}

/** The ids that this call published; another process may have been first with the rest. */
export async function applyPublish(store: Store, plan: PublishPlan): Promise<string[]> {
  const current = openStore(store.repo);
  const ground = groundOf(current);
  await checkUnchanged(current, ground, plan);
  return writePreviewed(store, plan, ground.state);
}

export function changedSincePreview(subject: string): LogbookError {
  return new LogbookError("changed-since-preview", `${subject} changed after the preview. Nothing was published.`, {
    hint: "Run the command again, and read the new preview.",
  });
}

/** Checks that the notes are as they were previewed, and gives a purged one its new id. */
export async function checkUnchanged(store: Store, { policy, team }: Ground, plan: PublishPlan): Promise<void> {
  for (const { id, formerId, sha256: previewed } of plan.notes) {
    if ((await planNote(store, policy, team, { privateId: formerId ?? id, id }, plan.options)).sha256 === previewed)
      continue;
    throw changedSincePreview(`Note ${shortId(id)}`);
  }
  for (const { id, formerId } of plan.notes) if (formerId) await reissueNote(store, formerId, id);
}

/** Gives the ids of the notes that it wrote. */
export async function writePreviewed(store: Store, preview: Preview, justRead?: OwnState): Promise<string[]> {
  const editOf = (state: OwnState): RefEdit | undefined => {
    const records = [
      ...preview.notes
        .flatMap((note) => (note.standIn ? [note, note.standIn] : [note]))
        .map(({ id, content }) => ({ folder: "entries" as const, id, content, record: id })),
      ...(preview.records ?? []).map((one) => ({
        folder: "tasks" as const,
        id: stemOf(one),
        content: one.content,
        record: one.id,
      })),
    ].filter(({ folder, id, record }) => !holds(state, folder, id) && !holds(state, "tombstones", record));
    const audit = records.map(({ id }) => ({ action: "publish" as const, id }));
    return records.length > 0 ? { message: `logbook: +${records.length} entries`, records, audit } : undefined;
  };
  const written = await editOwnRef(store, editOf, justRead);
  const ids = new Set(written?.records.map(({ id }) => id));
  dropReminders(
    store,
    preview.notes.map(({ id }) => id),
  );
  return preview.notes.map(({ id }) => id).filter((id) => ids.has(id));
}
