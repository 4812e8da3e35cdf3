// A copied clone or a restored backup shares its device id. The one that finds the other's commits leaves the id to it.
import { isAncestor } from "../git/commits.ts";
import { listTree } from "../git/objects.ts";
import { listRefs, resolveCommit, setRefs } from "../git/refs.ts";
import { updateConfig } from "../store/config.ts";
import { idOfFileName, newDeviceId } from "../store/ids.ts";
import { withOwnRefLock } from "../store/own-ref.ts";
import { idsIn, readOwnState } from "../store/own-state.ts";
import { ownRef } from "../store/ref-names.ts";
import { wasReplaced } from "../store/replaced-commits.ts";
import { readSigners } from "../store/signers.ts";
import { openStore, requireWriter, type Store } from "../store/store.ts";
import { defaultBranchOf } from "../store/team-files.ts";
import { judgeRef } from "../store/verdict.ts";
import { readWriterTrees } from "../store/writer-tree.ts";
import { recordOfFileName } from "../tasks/record-format.ts";
import { withdraw } from "./purge.ts";

/** Purges what the other clone has purged, which the new ref would otherwise put back on the remote. Gives how many. */
export async function followPurges(store: Store, otherTips: readonly string[]): Promise<number> {
  const { repo, config } = store;
  const state = readOwnState(store);
  const signers = readSigners(store, defaultBranchOf(store));
  const believed = config.signing_key ? ["verified"] : ["verified", "unverified"];
  const tombstones = new Set(
    [...readWriterTrees(repo, otherTips)].flatMap(([tip, tree]) =>
      typeof tree === "object" &&
      tree.tombstones &&
      believed.includes(judgeRef(repo, signers, state.writer, tip).verdict)
        ? listTree(repo, tree.tombstones).map(({ path }) => idOfFileName(path))
        : [],
    ),
  );
  const notes = idsIn(state, "entries").filter((id) => tombstones.has(id));
  const records = [...state.files.tasks.keys()]
    .flatMap((file) => recordOfFileName(file) ?? [])
    .filter(({ id }) => tombstones.has(id));
  await withdraw(store, "as the other clone did", { notes, records });
  return notes.length + records.length;
}

export function moveToNewDevice(store: Store): Store {
  return withOwnRefLock(store, () => {
    const old = requireWriter(store);
    const next = { ...old, device: newDeviceId() };
    const tip = resolveCommit(store.repo, ownRef(old));
    // In this order, a kill at any step leaves the config naming a ref that holds everything.
    setRefs(store.repo, new Map([[ownRef(next), tip]]));
    updateConfig(store.dir, () => ({ device: next.device }));
    setRefs(store.repo, new Map([[ownRef(old), undefined]]));
    return openStore(store.repo);
  });
}

/** A move that was cut short leaves our commits under a second name, where a purge would not reach them. */
export function dropHalfMovedRefs(store: Store, tip: string): void {
  const writer = requireWriter(store);
  const spare = listRefs(store.repo, [`refs/logbook/log/${writer.user}`]).filter(
    ({ name, oid }) => name !== ownRef(writer) && (wasReplaced(store, oid) || isAncestor(store.repo, oid, tip)),
  );
  if (spare.length > 0)
    withOwnRefLock(store, () => setRefs(store.repo, new Map(spare.map(({ name }) => [name, undefined]))));
}
