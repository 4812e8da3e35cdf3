import { describeObjects, listTree, type TreeEntry } from "../../git/objects/read-objects.ts";
import { memoryOf } from "../../git/objects/remembered.ts";
import { type Ref, resolveCommit } from "../../git/refs.ts";
import { fileNameOf, idOfFileName } from "../formats/ids.ts";
import { pinnedRemote, requireWriter, type Store, type Writer, writerOf } from "../store.ts";
import { ownRef, trackingPrefix, trackingRef } from "./ref-names.ts";
import type { RecordFolder } from "./writer-tree.ts";

/** What this clone's own ref holds. */
export interface OwnState {
  readonly writer: Writer;
  /** Undefined until the first publish. */
  readonly tip: string | undefined;
  readonly files: Readonly<Record<RecordFolder, ReadonlyMap<string, TreeEntry>>>;
}

const filesAt = memoryOf<OwnState["files"]>();

/** `listed` saves asking git, if the own ref is among them. */
export function readOwnState(store: Store, listed: readonly Ref[] = []): OwnState {
  const writer = requireWriter(store);
  const ref = ownRef(writer);
  const tip = listed.find(({ name, isCommit }) => name === ref && isCommit)?.oid ?? resolveCommit(store.repo, ref);
  const known = tip && filesAt.get(store.repo, tip);
  if (known) return { writer, tip, files: known };
  const root = tip ? listTree(store.repo, tip) : [];
  const filesIn = (folder: RecordFolder): Map<string, TreeEntry> => {
    const tree = root.find((entry) => entry.path === folder && entry.type === "tree");
    return new Map((tree ? listTree(store.repo, tree.oid) : []).map((entry) => [entry.path, entry]));
  };
  const files = { entries: filesIn("entries"), tombstones: filesIn("tombstones"), tasks: filesIn("tasks") };
  return {
    writer,
    tip,
    files: tip ? filesAt.set(store.repo, tip, files, files.entries.size + files.tasks.size) : files,
  };
}

export function holds(state: OwnState, folder: RecordFolder, id: string): boolean {
  return state.files[folder].has(fileNameOf(id));
}

export function idsIn(state: OwnState, folder: RecordFolder): string[] {
  return [...state.files[folder].keys()].flatMap((file) => idOfFileName(file) ?? []);
}

/** The own ref has changes that the remote has not been seen to have. */
export function hasUnpushed(store: Store): boolean {
  const writer = writerOf(store);
  if (!writer) return false;
  const [own, tracking] = [
    ownRef(writer),
    trackingRef(trackingPrefix(pinnedRemote(store)), store.config.transport, writer),
  ];
  const tips = describeObjects(store.repo, [own, tracking]);
  return tips.has(own) && tips.get(own)?.oid !== tips.get(tracking)?.oid;
}
