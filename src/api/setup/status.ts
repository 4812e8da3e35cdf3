import { pushAddress } from "../../git/config.ts";
import { skippedRecords } from "../../index/queries/health.ts";
import { countNotes } from "../../index/queries/notes.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { unplacedNotes } from "../../notes/upkeep/to-revisit.ts";
import { unpublishedUpkeep } from "../../notes/upkeep/unpublished.ts";
import { sum } from "../../platform/lists.ts";
import { countRules } from "../../recall/inject/rules.ts";
import { idsOnShelf } from "../../store/private-log.ts";
import { hasUnpushed } from "../../store/refs/own-state.ts";
import { ownRef } from "../../store/refs/ref-names.ts";
import { pinnedRemote, writerOf } from "../../store/store.ts";
import type { Dashboard } from "../../tasks/model/results.ts";
import { readDashboard } from "../../tasks/views/dashboard.ts";
import { listWriters, type WriterView } from "../../trust/writers.ts";
import type { Caller } from "../caller.ts";
import { reading } from "../open-notes.ts";

export interface NotesStatus {
  readonly initialised: boolean;
  readonly user: string | null;
  readonly device: string | null;
  readonly ref: string | null;
  readonly remote: { readonly name: string; readonly url: string } | null;
  readonly notes: {
    /** Written notes that are not published; `pending` are among them. */
    readonly private: number;
    readonly pending: number;
    readonly inferred: number;
    readonly shared: number;
    readonly published: number;
    readonly skipped: number;
    /** Upkeep records that could be published. */
    readonly upkeep: number;
    /** Recent changes, by writers whom you trust, whose commit cannot be found. */
    readonly unplaced: number;
  };
  /** The rules that open each session, and how many more there is no room for. */
  readonly rules: { readonly shown: number; readonly overflow: number };
  /** The own ref has changes that the remote has not been seen to have. */
  readonly unpushed: boolean;
  readonly writers: readonly WriterView[];
}

export interface Status extends NotesStatus {
  readonly tasks: Dashboard | { readonly error: string };
}

/** What is private, shared and waiting, of notes and of tasks. */
export async function status(caller: Caller, { tags }: { tags?: readonly string[] } = {}): Promise<Status> {
  const { store, notes } = await reading(caller, (reader) => ({ store: reader.store, notes: statusOf(reader) }));
  return { ...notes, tasks: await readDashboard(store, { tags, agent: caller.agent }) };
}

function statusOf(reader: Reader): NotesStatus {
  const { store, index, trust, policy } = reader;
  const writer = writerOf(store);
  const url = pushAddress(store.repo, pinnedRemote(store));
  const writers = listWriters({ index, trust, policy });
  return {
    initialised: writer !== undefined,
    user: writer?.user ?? null,
    device: writer?.device ?? null,
    ref: writer ? ownRef(writer) : null,
    remote: url ? { name: pinnedRemote(store), url } : null,
    notes: {
      private: countNotes(index, { scope: "private", inferred: false }),
      pending: idsOnShelf(store, "pending").length,
      inferred: countNotes(index, { scope: "private", inferred: true }),
      shared: sum(writers.map(({ notes }) => notes)),
      published: countNotes(index, { scope: "shared", own: true }),
      skipped: skippedRecords(index).length,
      upkeep: unpublishedUpkeep(reader).length,
      unplaced: unplacedNotes(reader, { audience: trust.audience }).length,
    },
    rules: countRules(reader),
    unpushed: hasUnpushed(store),
    writers,
  };
}
