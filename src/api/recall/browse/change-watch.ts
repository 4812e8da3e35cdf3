// A long-lived reader, which the operations of this folder take in place of a Caller.
// It notices what other processes change. It has no timer: it looks only when a page asks.

import { join } from "node:path";
import { WorktreeMemory } from "../../../anchors/worktree-memory.ts";
import { BRANCH_PREFIXES } from "../../../git/history/branches.ts";
import { refStoragePaths } from "../../../git/refs.ts";
import type { Repository } from "../../../git/repository.ts";
import { indexIdentity } from "../../../index/queries/keys.ts";
import { digestsStamp } from "../../../journal/digests.ts";
import { listStreams } from "../../../journal/streams.ts";
import { catchUpPrivateLog } from "../../../notes/catch-up.ts";
import { copiedPath } from "../../../notes/inferred/copied-commits.ts";
import { type Reader, type ReadOptions, withReader } from "../../../notes/read/reader.ts";
import { sha256 } from "../../../platform/hash.ts";
import { stampOf } from "../../../platform/stamp.ts";
import { Survey } from "../../../recall/browse/survey.ts";
import { WorkTreeWatch } from "../../../recall/browse/work-tree-watch.ts";
import { repairIfChanged } from "../../../setup/background.ts";
import { SHELVES, shelfPath } from "../../../store/private-log.ts";
import { LOGBOOK_PREFIXES } from "../../../store/refs/ref-names.ts";
import { configPath } from "../../../store/settings/config.ts";
import { openStore, type Store, writerOf } from "../../../store/store.ts";
import { policyStoragePaths } from "../../../store/team/team-files.ts";
import { tasksStamp } from "../../../tasks/storage/cached-views.ts";
import type { Caller } from "../../caller.ts";
import { reading } from "../../open-notes.ts";

/** A text for each kind of data, which changes when that data may have. */
export interface Versions {
  readonly notes: string;
  readonly tasks: string;
  readonly journal: string;
  readonly queue: string;
}

export interface Pulse {
  readonly versions: Versions;
  readonly seen: number;
  readonly total: number;
  /** The survey has more to do, and does some with each pulse. */
  readonly isBusy: boolean;
}

/** How long one request may spend on the survey, in milliseconds. */
const SLICE = 80;

/** While the survey runs, pages reload for its findings this often at most. */
const FINDINGS_EVERY = 1500;

/** Another process may rebuild the index and number its commits anew, so nothing from it is kept for longer. */
const MEMORY_LASTS = 3000;

/** A cold index is built here, while the caller can still show progress. */
export async function startWatching(caller: Caller, isForReview: boolean): Promise<ChangeWatch> {
  return new ChangeWatch(await reading(caller, ({ store }) => store.repo), caller, new Survey(isForReview));
}

export class ChangeWatch {
  readonly #survey: Survey;
  readonly #caller: Caller;
  readonly #workTree: WorkTreeWatch;
  #surveyed = { stamp: "", index: "" };
  #remembered: { name: string; memory: WorktreeMemory } | undefined;
  #announced = { revision: 0, at: 0 };

  constructor(
    readonly repo: Repository,
    caller: Caller,
    survey: Survey,
  ) {
    this.#survey = survey;
    this.#caller = { ...caller, cwd: repo.root, progress: undefined, notify: () => undefined };
    this.#workTree = new WorkTreeWatch(repo, this.#survey);
  }

  /** For the ordinary operations. Their notices are for a terminal, and are dropped. */
  caller(): Caller {
    // A server can outlive an upgrade, so the installation on disk does any repair.
    if (writerOf(this.store)) repairIfChanged(this.store, this.#caller.launcher);
    return this.#caller;
  }

  /** Read again each time, because `init` and `trust` change its config. */
  get store(): Store {
    return openStore(this.repo);
  }

  async read<Result>(work: (reader: Reader, survey: Survey) => Result, options: ReadOptions = {}): Promise<Result> {
    const { store } = this;
    const stamp = this.#notesStamp(store);
    if (stamp !== this.#surveyed.stamp) await catchUpPrivateLog(store);
    return withReader(store, options, (opened) => {
      const index = indexIdentity(opened.index);
      const reader = { ...opened, memory: this.#memoryFor(`${stamp} ${index} ${opened.checkout.head.tips}`) };
      if (stamp !== this.#surveyed.stamp || index !== this.#surveyed.index) {
        this.#survey.restart(reader);
        this.#survey.advance(reader, SLICE);
        this.#surveyed = { stamp, index };
      }
      const result = work(reader, this.#survey);
      this.#workTree.takeUp(this.#survey.paths);
      return result;
    });
  }

  #memoryFor(state: string): WorktreeMemory {
    const name = `${state} ${this.#workTree.changes().all} ${Math.floor(performance.now() / MEMORY_LASTS)}`;
    if (this.#remembered?.name !== name) this.#remembered = { name, memory: new WorktreeMemory() };
    return this.#remembered.memory;
  }

  /** For what looks among the reasons in commit messages too, as `query` and `why` do. */
  search<Result>(work: (reader: Reader, survey: Survey) => Result): Promise<Result> {
    return this.read(work, { withReasons: true });
  }

  /** Files that git ignores, and whose changes a page should follow. */
  alsoWatch(paths: readonly string[]): void {
    this.#workTree.takeUp(paths);
  }

  async pulse(): Promise<Pulse> {
    const survey = this.#survey;
    if (!survey.isDone) {
      await this.read((reader) => survey.advance(reader, SLICE));
      if (survey.isDone || Date.now() - this.#announced.at > FINDINGS_EVERY)
        this.#announced = { revision: survey.revision, at: Date.now() };
    }
    return { versions: this.versions(), ...survey.counts, isBusy: !survey.isDone };
  }

  versions(): Versions {
    const { store } = this;
    const notes = this.#notesStamp(store);
    const streams = listStreams(store).map(({ path, time }) => `${path} ${time}`);
    const edits = this.#workTree.changes().all;
    // A task's decisions are notes, and so is what a digest gave.
    const tasks = `${digestOf(tasksStamp(store))}-${notes}`;
    return {
      notes: `${notes}-${edits}-${this.#announced.revision}`,
      tasks,
      queue: `${tasks}-${this.#announced.revision}`,
      journal: `${digestOf(`${streams.join()} ${digestsStamp(store)}`)}-${notes}`,
    };
  }

  #notesStamp(store: Store): string {
    const { repo } = store;
    const stamp = stampOf([
      ...SHELVES.map((shelf) => shelfPath(store, shelf)),
      ...refStoragePaths(repo, [...LOGBOOK_PREFIXES, ...BRANCH_PREFIXES, "refs/tags"]),
      ...[copiedPath(store), configPath(store.dir), ...policyStoragePaths(store), join(repo.gitDir, "index")],
    ]);
    return digestOf(stamp && `${stamp} ${this.#workTree.changes().noted}`);
  }
}

/** No stamp means that something is changing now. */
function digestOf(stamp: string | undefined): string {
  return sha256(stamp ?? String(performance.now())).slice(0, 12);
}
