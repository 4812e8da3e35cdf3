// This clone's own ref: the only one it writes. It moves by compare-and-swap, with retry.
import { join } from "node:path";
import { commitIdsBetween, commitsBetween } from "../../git/history/commits.ts";
import { listTree, type TreeEntry } from "../../git/objects/read-objects.ts";
import { readSignedCommit } from "../../git/objects/signatures.ts";
import { writeCommit } from "../../git/objects/write-commit.ts";
import { objectWriter } from "../../git/objects/write-objects.ts";
import { clearDeadRefLocks } from "../../git/ref-locks.ts";
import { compareAndSwap, listRefs, resolveCommit } from "../../git/refs.ts";
import { sleepSync } from "../../platform/clock.ts";
import { LogbookError } from "../../platform/errors.ts";
import { withLock } from "../../platform/lock.ts";
import { groupDigits } from "../../platform/text.ts";
import { type AuditEvent, recordAudit } from "../audit-log.ts";
import { fileNameOf } from "../formats/ids.ts";
import { LIMITS } from "../limits.ts";
import { openStore, requireWriter, type Store, signingKeyOf } from "../store.ts";
import { committerOf } from "./committer.ts";
import { type OwnState, readOwnState } from "./own-state.ts";
import { ownRef, writerName, writerOfRef } from "./ref-names.ts";
import { recordReplaced } from "./replaced-commits.ts";
import { refTrailer } from "./verdict.ts";
import { RECORD_FOLDERS, type RecordFolder, rememberWriterTree } from "./writer-tree.ts";

/** The text of a record that has been through the redactor. Only `sharing/` makes one. */
export type Redacted = string & { readonly brand: "Redacted" };

export interface RefEdit {
  readonly message: string;
  /** Each record to write or, with no content, to remove. */
  readonly records: readonly { folder: RecordFolder; id: string; content: Redacted | undefined }[];
  /** Start a new history, so that nothing removed stays reachable. */
  readonly dropHistory?: boolean;
  /** Replace the commits that have not been pushed. */
  readonly foldUnpushed?: boolean;
  readonly audit?: readonly Pick<AuditEvent, "action" | "id">[];
}

const MOST_ATTEMPTS = 60;

/** More unpushed commits than this are folded into one, to keep `git log --all` readable. */
const MOST_UNPUSHED = 3;

/** Held for the instant in which the ref moves, and while the clone changes its device id. */
export function withOwnRefLock<Result>(store: Store, work: () => Result): Result {
  return withLock(join(store.dir, "own-ref.lock"), () => {
    clearDeadRefLocks(store.repo, "refs/logbook");
    return work();
  });
}

/**
 * Applies the edit that `plan` makes of the ref as it stands, and gives it back; undefined if none was needed.
 * The first attempt starts from `justRead`.
 */
export async function editOwnRef<Edit extends RefEdit>(
  store: Store,
  plan: (state: OwnState) => Edit | undefined,
  justRead?: OwnState,
): Promise<Edit | undefined> {
  for (let attempt = 1; attempt <= MOST_ATTEMPTS; attempt++) {
    const current = openStore(store.repo);
    const state = (attempt === 1 && justRead) || readOwnState(current);
    const edit = plan(state);
    if (!edit) return undefined;
    const root = await writeEditedTree(current, state, edit);
    if (withOwnRefLock(store, () => commitTree(store, state, edit, root))) return edit;
    sleepSync(Math.random() * 20 * Math.min(attempt, 10));
  }
  throw new LogbookError("busy", "Other logbook processes keep moving this clone's ref.", { hint: "Try again." });
}

/** Signs what the ref holds now, all of which this clone wrote. */
export async function signOwnRef(store: Store): Promise<void> {
  if (signingKeyOf(store))
    await editOwnRef(store, ({ tip }) => (tip ? { message: "logbook: sign", records: [] } : undefined));
}

/** The attribution may have changed since the commits that are about to be pushed were made. */
export async function correctCommitter(store: Store, pushed: readonly string[]): Promise<void> {
  const commits = commitsBetween(store.repo, pushed, [ownRef(requireWriter(store))]);
  if (commits.length === 0) return;
  const { email } = committerOf(store);
  const wrong = commits.filter(({ authorEmail }) => authorEmail !== email).map(({ oid }) => oid);
  if (wrong.length === 0) return;
  await editOwnRef(store, ({ tip }) =>
    tip && unpushedCommits(store, commitIdsBetween(store.repo, [], [tip])).some((oid) => wrong.includes(oid))
      ? { message: "logbook: publish", records: [], foldUnpushed: true }
      : undefined,
  );
}

/** A signature names its ref, so a clone that has moved to a new device id must sign again. */
export function needsSigning(store: Store): boolean {
  const writer = requireWriter(store);
  const tip = signingKeyOf(store) && resolveCommit(store.repo, ownRef(writer));
  return tip ? !readSignedCommit(store.repo, tip)?.message.includes(refTrailer(writer)) : false;
}

interface Root {
  readonly tree: string;
  readonly entries: readonly TreeEntry[];
}

async function writeEditedTree({ repo }: Store, state: OwnState, edit: RefEdit): Promise<Root> {
  const objects = await objectWriter(repo, edit.records.filter(({ content }) => content).length);
  const root = new Map((state.tip ? listTree(repo, state.tip) : []).map((entry) => [entry.path, entry]));
  for (const folder of RECORD_FOLDERS) {
    const records = edit.records.filter((record) => record.folder === folder);
    if (records.length === 0) continue;
    const files = new Map<string, TreeEntry>(state.files[folder]);
    for (const { id, content } of records) {
      const path = fileNameOf(id);
      if (content === undefined) files.delete(path);
      else files.set(path, { mode: "100644", type: "blob", path, oid: await objects.blob(Buffer.from(content)) });
    }
    const most = folder === "tasks" ? LIMITS.taskRecordsPerRef : LIMITS.recordsPerRef;
    if (files.size > most) throw refIsFull(most);
    if (files.size === 0) root.delete(folder);
    else root.set(folder, { mode: "040000", type: "tree", path: folder, oid: await objects.tree([...files.values()]) });
  }
  const entries = [...root.values()];
  return { tree: await objects.tree(entries), entries };
}

function commitTree(store: Store, { writer, tip }: OwnState, edit: RefEdit, { tree, entries }: Root): boolean {
  const current = openStore(store.repo);
  const ref = ownRef(writer);
  const history = commitIdsBetween(store.repo, [], [ref]);
  if (ownRef(requireWriter(current)) !== ref || history[0] !== tip) return false;
  const fewestFolded = edit.foldUnpushed ? 1 : MOST_UNPUSHED;
  const unpushed = history.length < fewestFolded ? [] : unpushedCommits(current, history);
  const replaced = edit.dropHistory ? history : unpushed.length >= fewestFolded ? unpushed : [];
  const key = signingKeyOf(current);
  const message = key ? `${edit.message}\n\n${refTrailer(writer)}` : edit.message;
  const identity = committerOf(current);
  const commit = writeCommit(store.repo, { tree, parent: history[replaced.length], message, identity, key });
  rememberWriterTree(store.repo, commit, entries);
  recordReplaced(store, replaced);
  recordAudit(
    store,
    (edit.audit ?? []).map((event) => ({ ...event, ref })),
  );
  return compareAndSwap(store.repo, ref, commit, tip);
}

/** The newest commits of `history`, down to the first that a remote is known to have. */
function unpushedCommits(store: Store, history: readonly string[]): readonly string[] {
  const name = writerName(requireWriter(store));
  const copies = listRefs(store.repo, ["refs/logbook-remote"]).filter((ref) => {
    const writer = writerOfRef(ref.name);
    return writer && writerName(writer) === name;
  });
  const pushed = new Set(copies.map((ref) => ref.oid));
  const firstPushed = history.findIndex((commit) => pushed.has(commit));
  return firstPushed === -1 ? history : history.slice(0, firstPushed);
}

function refIsFull(most: number): LogbookError {
  return new LogbookError("ref-full", `One clone can publish at most ${groupDigits(most)} records.`, {
    hint: "Publish further ones from another clone.",
  });
}
