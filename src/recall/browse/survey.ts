// Where every written note is, and how fresh. Neither is stored, and deriving both for 100,000 notes takes seconds,
// so a long-lived reader does it a slice at a time, newest first, and answers from what it has so far.
import type { Freshness } from "../../anchors/freshness-levels.ts";
import { hasLanded } from "../../anchors/placement/placement.ts";
import { keysOf, keysWrittenBy } from "../../index/queries/keys.ts";
import { notesByKey } from "../../index/queries/notes.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { withState } from "../../notes/read/state.ts";
import { isUsersToRevisit, needsRevisit } from "../../notes/upkeep/to-revisit.ts";
import { unique } from "../../platform/lists.ts";

export interface Surveyed {
  readonly commit: string | null;
  /** That commit is in HEAD's history. */
  readonly hasLanded: boolean;
  readonly freshness: Freshness;
  /** Under their present names. */
  readonly paths: readonly string[];
  readonly isSuperseded: boolean;
  /** `list --stale` gives it. */
  readonly isStale: boolean;
  /** It is stale, and the user's own. */
  readonly isToReview: boolean;
}

const BATCH = 200;

/** Even listing every note would hold up the first screen, so that starts with the newest. */
const FIRST_LISTED = 2000;
const FIRST_BATCH = 25;

export class Survey {
  /** Rises whenever a note is found to differ from before. */
  revision = 0;
  /** All that notes have been found on, and which of those are globs. */
  readonly paths = new Set<string>();
  readonly globs = new Set<string>();
  #notes = new Map<number, Surveyed | undefined>();
  #queue: number[] = [];
  #unseen = 0;
  #own: number[] = [];
  #isCut = false;

  /** A review waits for the user's own notes, so they come before all but the newest. */
  constructor(readonly isForReview: boolean) {}

  get hasSeenOwn(): boolean {
    return !this.#isCut && this.#own.every((key) => this.#notes.get(key));
  }

  get isDone(): boolean {
    return this.#queue.length === 0 && !this.#isCut;
  }

  get counts(): { seen: number; total: number } {
    return { seen: this.#notes.size - this.#unseen, total: this.#isCut ? Number.MAX_SAFE_INTEGER : this.#notes.size };
  }

  get(key: number): Surveyed | undefined {
    return this.#notes.get(key);
  }

  /** It has been looked at, or will be. */
  covers(key: number): boolean {
    return this.#isCut || this.#notes.has(key);
  }

  /** Recent first. */
  *entries(): Generator<[key: number, surveyed: Surveyed]> {
    for (const [key, surveyed] of this.#notes) if (surveyed) yield [key, surveyed];
  }

  /** Has every note looked at again. What was last found holds until then. */
  restart({ index, store }: Reader): void {
    const earlier = this.#notes;
    const keys = keysOf(index, { inferred: false }, earlier.size === 0 ? FIRST_LISTED : undefined);
    this.#isCut = earlier.size === 0 && keys.length === FIRST_LISTED;
    const user = this.isForReview ? store.config.user : undefined;
    this.#own = user === undefined || this.#isCut ? [] : keysWrittenBy(index, user);
    this.#notes = new Map();
    for (const key of keys) this.#notes.set(key, earlier.get(key));
    const unseen = keys.filter((key) => !earlier.get(key));
    // Those that were waiting keep their turn, or steady editing would starve the oldest.
    const waiting = this.#queue.filter((key) => this.#notes.has(key));
    this.#queue =
      earlier.size + this.#own.length === 0
        ? keys
        : unique(keys.slice(0, BATCH).concat(this.#own, unseen, waiting, keys));
    this.#unseen = unseen.length;
  }

  /** Does at least one batch, and starts no other after `milliseconds`. */
  advance(reader: Reader, milliseconds: number): void {
    const end = Date.now() + milliseconds;
    if (this.#isCut && this.#unseen < this.#notes.size) this.restart(reader);
    const size = this.#isCut ? FIRST_BATCH : BATCH;
    do {
      const notes = withState(reader, notesByKey(reader.index, this.#queue.slice(0, size)));
      this.#queue.splice(0, size);
      for (const held of notes) {
        const { key, placement, condition, supersededBy } = held;
        for (const glob of condition.globs) this.globs.add(glob);
        this.#record(key, {
          commit: placement.commit,
          hasLanded: hasLanded(placement),
          freshness: condition.freshness,
          paths: condition.paths,
          isSuperseded: supersededBy.length > 0,
          isStale: needsRevisit(reader, held),
          isToReview: isUsersToRevisit(reader, held),
        });
      }
    } while (this.#queue.length > 0 && !this.#isCut && Date.now() < end);
  }

  #record(key: number, surveyed: Surveyed): void {
    const earlier = this.#notes.get(key);
    if (earlier && JSON.stringify(earlier) === JSON.stringify(surveyed)) return;
    if (!earlier) this.#unseen--;
    this.#notes.set(key, surveyed);
    for (const path of surveyed.paths) this.paths.add(path);
    this.revision++;
  }
}
