import { resolve } from "node:path";
import { listRefs } from "../../git/refs.ts";
import { unique } from "../../platform/lists.ts";
import { planAdoption } from "../../sharing/publish/adopt.ts";
import { writePreviewed } from "../../sharing/publish/publish.ts";
import { withdraw } from "../../sharing/purge/purge.ts";
import { requireDefaultBranch } from "../../sharing/sync/sync.ts";
import { isKeptRef, isOutsideRef, LOGBOOK_PREFIXES, writerOfRef } from "../../store/refs/ref-names.ts";
import { type Judgement, judgeRef } from "../../store/refs/verdict.ts";
import type { Writer } from "../../store/store.ts";
import { SIGNER_HINT, signerFaults } from "../../store/team/signer-faults.ts";
import { readSigners } from "../../store/team/signers.ts";
import { SIGNERS_PATH } from "../../store/team/team-file-names.ts";
import { defaultBranchOf } from "../../store/team/team-files.ts";
import { type Enrolment, enrol } from "../../trust/enrol.ts";
import type { Caller } from "../caller.ts";
import { storeOf } from "../open-notes.ts";
import type { Plan } from "../plan.ts";
import { describePreview, type PublishPreview } from "./preview.ts";
import { requirePerson } from "./publish.ts";

export interface Enrolled extends Enrolment {
  /** The file to commit, from the top of the repository. */
  readonly file: string;
}

/** Signs this clone's ref from now on, and lists its key for the team. `key` is the path of one to use. */
export async function enrollKey(caller: Caller, { key }: { key?: string } = {}): Promise<Enrolled> {
  return { ...(await enrol(await storeOf(caller), key && resolve(caller.cwd, key))), file: SIGNERS_PATH };
}

export interface Adopted {
  readonly adopted: readonly string[];
  readonly adopted_tasks: readonly string[];
  readonly adopted_purges: readonly string[];
}

/** Previews what a lost or unsigned clone of the user's wrote and purged. `confirm` signs it as this clone's. */
export async function adopt(
  caller: Caller,
  { device, allowTable }: { device?: string; allowTable?: boolean } = {},
): Promise<Plan<PublishPreview & { readonly purges: readonly string[] }, Adopted>> {
  const store = await storeOf(caller);
  const checkCaller = (): void => requirePerson(caller, store, ["key", "adopt", ...(device ? [device] : [])], {});
  checkCaller();
  const plan = await planAdoption(store, device?.toLowerCase().split("/").at(-1), {
    allowTable,
    progress: caller.progress,
  });
  const tasks = unique((plan.records ?? []).map(({ task }) => task));
  const purges = [...plan.purges.notes, ...unique(plan.purges.records.map(({ task }) => `task ${task}`))];
  async function confirm(): Promise<Adopted> {
    checkCaller();
    const adopted = await writePreviewed(store, plan);
    await withdraw(store, "as another clone did", plan.purges);
    return { adopted, adopted_tasks: tasks, adopted_purges: purges };
  }
  const isEmpty = plan.notes.length + tasks.length + purges.length === 0;
  return { preview: { ...describePreview(plan), purges }, isEmpty, confirm };
}

export interface Verified {
  /** No ref is an impostor, and every line of the team's keys can be read. */
  readonly ok: boolean;
  readonly impostors: number;
  readonly refs: readonly (Writer & Judgement & { readonly ref: string; readonly commit: string })[];
}

/** Checks the signature of every writer's ref afresh, whatever the index has. */
export async function verify(caller: Caller): Promise<Verified> {
  const store = await storeOf(caller);
  await requireDefaultBranch(store, caller);
  const signers = readSigners(store, defaultBranchOf(store));
  // Kept refs are old tips, which no remote has, and what lies on an outsider's remote is not the team's to mend.
  const refs = listRefs(store.repo, LOGBOOK_PREFIXES).flatMap(({ name, oid }) => {
    const writer = isKeptRef(name) || isOutsideRef(name) ? undefined : writerOfRef(name);
    return writer
      ? [{ ref: name, commit: oid, ...writer, ...judgeRef(store.repo, signers, { ...writer, name }, oid) }]
      : [];
  });
  // A line that cannot be read may be the one that would have shown an impostor.
  const faults = signerFaults(store);
  for (const message of faults.length > 0 ? [...faults, SIGNER_HINT] : [])
    caller.notify({ code: "bad-signers", message });
  const impostors = refs.filter(({ verdict }) => verdict === "impostor").length;
  return { ok: impostors === 0 && faults.length === 0, impostors, refs };
}
