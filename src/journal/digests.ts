// What agents in this clone were shown: one file for each session, which holds no text and never leaves.
import fs from "node:fs";
import { join } from "node:path";
import { DAY, MINUTE } from "../platform/clock.ts";
import { appendLines, listFolder, readLines } from "../platform/files.ts";
import { isObject, parseJsonOrUndefined } from "../platform/json.ts";
import { sum } from "../platform/lists.ts";
import { sessionName } from "../store/sessions.ts";
import type { Store } from "../store/store.ts";

export interface GivenDigest {
  /** Unix milliseconds. */
  readonly time: number;
  readonly turn: number | null;
  /** The subagent that got it, if one did. */
  readonly subagent?: string | undefined;
  /** The kind of event that it answered. */
  readonly event: string;
  readonly characters: number;
  readonly notes: readonly { readonly id: string; readonly source: string }[];
}

const KEPT_FOR = 366 * DAY;

/** A turn that runs for hours must not stay silent because of its first minutes. */
const LATELY = 10 * MINUTE;

function folderOf(store: Store): string {
  return join(store.dir, "shown");
}

function pathOf(store: Store, session: string): string {
  return join(folderOf(store), `${sessionName(session)}.jsonl`);
}

export function recordDigest(store: Store, session: string, digest: GivenDigest): void {
  appendLines(pathOf(store, session), [JSON.stringify(digest)], { isJson: true, flush: false, mode: 0o600 });
}

function digestsIn(path: string): GivenDigest[] {
  const isDigest = (value: unknown): value is GivenDigest =>
    isObject(value) &&
    typeof value.time === "number" &&
    typeof value.characters === "number" &&
    Array.isArray(value.notes);
  return readLines(path).map(parseJsonOrUndefined).filter(isDigest);
}

/** Oldest first. */
export function digestsOf(store: Store, session: string): GivenDigest[] {
  return digestsIn(pathOf(store, session));
}

/** What the start of a session brings has its own limits, and is not counted. */
export function spentInTurn(
  store: Store,
  session: string,
  now: Pick<GivenDigest, "turn" | "subagent">,
): { notes: number; characters: number } {
  const digests = digestsOf(store, session).filter(
    ({ time, turn, subagent, event }) =>
      turn === now.turn && subagent === now.subagent && event !== "start" && Date.now() - time < LATELY,
  );
  return {
    notes: sum(digests.map(({ notes }) => notes.length)),
    characters: sum(digests.map(({ characters }) => characters)),
  };
}

/** A list for each session that was shown anything from that time on. */
export function digestsSince(store: Store, since: number): GivenDigest[][] {
  const recent = filesOf(store).filter(({ modified }) => modified >= since);
  return recent
    .map(({ path }) => digestsIn(path).filter(({ time }) => time >= since))
    .filter(({ length }) => length > 0);
}

/** Changes whenever a session is given a digest. */
export function digestsStamp(store: Store): string {
  return String(filesOf(store).map(({ modified }) => modified));
}

export function forgetOldDigests(store: Store): void {
  for (const { path, modified } of filesOf(store))
    if (Date.now() - modified > KEPT_FOR) fs.rmSync(path, { force: true });
}

function filesOf(store: Store): { path: string; modified: number }[] {
  const paths = listFolder(folderOf(store)).map((name) => join(folderOf(store), name));
  return paths.map((path) => ({ path, modified: fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }));
}
