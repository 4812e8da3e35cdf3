import { commitsBetween } from "../../git/history/commits.ts";
import { resolveCommit } from "../../git/refs.ts";
import { copyCommits } from "../../notes/inferred/copied-commits.ts";
import { isOwnCommit } from "../../notes/inferred/new-commits.ts";
import { ifIndexWorks } from "../../notes/read/reader.ts";
import { parseRange } from "../../notes/revisions.ts";
import { requireWriter } from "../../store/store.ts";
import type { Caller } from "../caller.ts";
import { storeOf } from "../open-notes.ts";

export interface BackfillOptions {
  /** Such as `v1.0.0..HEAD`; by default all of HEAD's history. */
  readonly range?: string;
  /** Only your own commits. */
  readonly mine?: boolean;
}

export interface Backfilled {
  readonly commits: number;
  /** How many notes were written. A commit is copied once. */
  readonly created: number;
}

/** Copies old commits into private, inferred notes, so that a search finds them. */
export async function backfill(caller: Caller, options: BackfillOptions = {}): Promise<Backfilled> {
  const store = await storeOf(caller);
  requireWriter(store);
  const { from, to } = options.range
    ? parseRange(store.repo, options.range)
    : { from: undefined, to: resolveCommit(store.repo, "HEAD") };
  const all = commitsBetween(store.repo, from ? [from] : [], to ? [to] : []);
  const commits = options.mine ? all.filter(isOwnCommit(store)) : all;
  const created = copyCommits(store, commits, { thorough: true });
  await ifIndexWorks(store, { ...caller, withReasons: true }, () => undefined);
  return { commits: commits.length, created };
}
