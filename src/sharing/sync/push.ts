// Pushes this clone's own ref, and never overwrites a commit that this clone did not write.

import { hasOwnPushAddress, pushAddress } from "../../git/config.ts";
import { isAncestor } from "../../git/history/commits.ts";
import { resolveCommit, setRefs } from "../../git/refs.ts";
import { pushRef } from "../../git/remote/fetch-and-push.ts";
import { recordAudit } from "../../store/audit-log.ts";
import { correctCommitter, needsSigning, signOwnRef } from "../../store/refs/own-ref.ts";
import { ownRef, remoteRef, trackingRef } from "../../store/refs/ref-names.ts";
import { wasReplaced } from "../../store/refs/replaced-commits.ts";
import { TRANSPORTS } from "../../store/settings/config.ts";
import { requireWriter, type Store, writerOf } from "../../store/store.ts";
import { completeTaskPurges, followPurges } from "../purge/follow-purges.ts";
import type { Fetched } from "./fetch.ts";
import type { RemoteConnection } from "./learn-default.ts";
import { dropHalfMovedRefs, moveToNewDevice } from "./move-device.ts";
import { pushFailure } from "./push-failure.ts";
import { besideUsersHooks } from "./push-hooks.ts";
import { checkPolicyAllows } from "./push-policy.ts";
import { prefixOf } from "./remotes.ts";

export interface Pushed {
  /** `restored`: the remote had lost commits that it once had. `stale`: it moved meanwhile, so fetch and try again. */
  readonly status: "pushed" | "restored" | "up-to-date" | "nothing-to-push" | "stale";
  readonly ref?: string;
  /** This clone's earlier device id, if someone else had written under it. */
  readonly movedFrom?: string;
  /** How many records this clone purged because another of the user's had. */
  readonly purged?: number;
  /** The remote is pushed to at one address and fetched from at another, which may be why the ref seemed lost. */
  readonly pushesElsewhere?: boolean;
}

export async function pushOwnRef(store: Store, connection: RemoteConnection, fetched: Fetched): Promise<Pushed> {
  if (!writerOf(store)) return { status: "nothing-to-push" };
  const purged = await followPurges(store);
  await completeTaskPurges(store);
  return { ...(await pushAsItStands(store, connection, fetched)), ...(purged > 0 ? { purged } : {}) };
}

async function pushAsItStands(store: Store, connection: RemoteConnection, fetched: Fetched): Promise<Pushed> {
  const { repo, config } = store;
  const writer = requireWriter(store);
  if (needsSigning(store)) await signOwnRef(store);
  await correctCommitter(
    store,
    TRANSPORTS.flatMap((way) => fetched.after.get(trackingRef(prefixOf(connection), way, writer)) ?? []),
  );
  const tip = resolveCommit(repo, ownRef(writer));
  const copies = TRANSPORTS.map((transport) => {
    const tracking = trackingRef(prefixOf(connection), transport, writer);
    const theirs = fetched.after.get(tracking);
    return { transport, tracking, theirs, isBehind: !theirs || (tip !== undefined && isAncestor(repo, theirs, tip)) };
  });
  const strangers = copies.flatMap(({ theirs, isBehind }) =>
    theirs && !isBehind && !wasReplaced(store, theirs) ? [theirs] : [],
  );
  if (strangers.length > 0) {
    return { ...(await pushAsItStands(moveToNewDevice(store), connection, fetched)), movedFrom: writer.device };
  }
  if (!tip) return { status: "nothing-to-push" };
  dropHalfMovedRefs(store, tip);

  let status: Pushed["status"] = "up-to-date";
  // A copy left on the other transport is replaced only if it holds what has since been withdrawn.
  const targets = [
    ...copies.filter(({ transport }) => transport === config.transport),
    ...copies.filter(({ transport, isBehind }) => transport !== config.transport && !isBehind),
  ];
  for (const { transport, tracking, theirs, isBehind } of targets) {
    if (theirs === tip) continue;
    await checkPolicyAllows(store, { remote: connection.key, unlearnt: fetched.unlearnt }, theirs, tip);
    const ref = remoteRef(transport, writer);
    const event = {
      id: tip,
      ref,
      remote: connection.key,
      url: pushAddress(repo, connection.remote) ?? connection.remote,
    };
    const push = { commit: tip, ref, lease: isBehind ? undefined : theirs, runHook: config.run_pre_push_hook };
    const result = await besideUsersHooks(store, connection, (pushing) => {
      recordAudit(store, [{ ...event, action: "push" }]);
      return pushRef(pushing, connection, push);
    });
    if (result.status !== "pushed") recordAudit(store, [{ ...event, action: "unsent" }]);
    if (result.status === "stale") return { status: "stale" };
    if (result.status !== "pushed") throw pushFailure(store, connection.remote, transport, result);
    setRefs(repo, new Map([[tracking, tip]]));
    const had = fetched.before.get(tracking);
    status = had && !(theirs && isAncestor(repo, had, theirs)) ? "restored" : "pushed";
  }
  const pushesElsewhere = status === "restored" && hasOwnPushAddress(repo, connection.remote);
  return { status, ref: remoteRef(config.transport, writer), pushesElsewhere };
}
