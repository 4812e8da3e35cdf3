// A record is a user plus an id, and may lie in several places. This decides what a reader sees of it.

import { compareText } from "../../platform/text.ts";
import type { Body } from "../../store/formats/note.ts";
import { type Anchor, type BodyField, bodyEntries, givesReason, type Note } from "../../store/formats/note.ts";
import { isKeptRef } from "../../store/refs/ref-names.ts";
import { isBelieved, VERDICTS, type Verdict } from "../../store/refs/verdict.ts";
import type { Ground } from "../reasons/commit-message.ts";
import type { RecordStatus } from "../reasons/decision-record.ts";
import { isStanding } from "../reasons/decision-record.ts";
import type { Lifetime } from "../reasons/lifetime.ts";
import type { Origin } from "./sources.ts";

export interface Copy {
  readonly source: string;
  readonly device: string;
  readonly origin: Origin;
  readonly version: string;
  readonly seen: number;
  readonly verdict: Verdict;
  readonly note: Note;
}

export interface Tombstone {
  readonly origin: Origin;
}

export type Scope = "private" | "shared";

export type Place = Pick<Anchor, "paths" | "globs" | "names">;

/** A note, with what the index knows about where it came from. */
export interface HeldNote extends Lifetime {
  readonly note: Note;
  readonly user: string;
  readonly device: string;
  /** From this clone's private log or own ref. */
  readonly own: boolean;
  readonly scope: Scope;
  readonly verdict: Verdict;
  /** It waits for the next commit. */
  readonly pending: boolean;
  /** The fields of a published note that only its private copy has. */
  readonly privateFields: readonly BodyField[];
  /** The branch that it was written on. Only the writer knows one that was not published. */
  readonly branch?: string;
  /** The same user's other devices that hold different text under this id. */
  readonly differingDevices: readonly string[];
  /** Who wrote the commit that an inferred note was copied from, if this clone has it. */
  readonly commitAuthor?: { readonly user: string; readonly name: string };
  /** How that commit's message gives a reason, if it does. */
  readonly ground?: Ground;
  /** The decision record that it was read from. */
  readonly record?: { readonly path: string; readonly status: RecordStatus };
  /** What is shown of a commit's message or a record, which may be long. */
  readonly brief?: Body;
  /** Nobody wrote or copied it, so searches find it and lists do not. */
  readonly isDerived?: boolean;
  /** What it is found under in place of its own paths, because a trusted writer has moved it. */
  readonly movedTo?: Place;
  /** What it is found under as well, because its code has been followed there. */
  readonly followedTo?: Place;
}

/** Its words are a commit's message, as this clone has it. */
export function isCommitMessage({ own, note }: HeldNote): boolean {
  return own && note.provenance === "inferred" && note.anchor.sha !== "" && !note.upkeep;
}

/** It has something to tell an agent. */
export function isWorthTelling({ note, ground, record }: HeldNote): boolean {
  if (record) return isStanding(record.status);
  return ground !== undefined || givesReason(note) || (note.kind === "rule" && note.provenance !== "inferred");
}

export function chooseCopy(
  user: string,
  copies: readonly Copy[],
  tombstones: readonly Tombstone[],
): HeldNote | undefined {
  const from = (origin: Origin): Copy | undefined => copies.find((copy) => copy.origin === origin);
  const draft = from("private") ?? from("pending");
  // Nothing fetched can withdraw what this clone itself has published.
  const published = tombstones.some(({ origin }) => origin === "own") ? undefined : from("own");
  const fetched = tombstones.length > 0 ? [] : copies.filter(({ origin }) => origin === "fetched").sort(byPrecedence);
  const shared = published ?? fetched.find(({ verdict }) => !draft || isBelieved(verdict));
  const best = published ?? draft ?? fetched[0];
  if (!best) return undefined;
  const unpublished =
    published && draft ? bodyEntries(draft.note.body).filter(([field]) => !published.note.body[field]) : [];
  const { waiting, ...note } = best.note;
  return {
    note: {
      ...note,
      body: { ...note.body, ...Object.fromEntries(unpublished) },
      ...(waiting && best === draft ? { waiting } : {}),
    },
    user,
    device: best.device,
    own: best.origin !== "fetched",
    scope: shared ? "shared" : "private",
    verdict: best.verdict,
    pending: best.origin === "pending",
    branch: (draft ?? best).note.anchor.branch,
    privateFields: unpublished.map(([field]) => field),
    // A note taken over by `key adopt` is written anew, so only what it says can be compared.
    differingDevices: fetched
      .filter((copy) => copy !== (shared ?? best) && saying(copy.note) !== saying((shared ?? best).note))
      .map((copy) => copy.device),
  };
}

function byPrecedence(a: Copy, b: Copy): number {
  // A kept ref is an older tip of the ref that it was seen along with.
  return (
    VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict) ||
    a.seen - b.seen ||
    Number(isKeptRef(b.source)) - Number(isKeptRef(a.source)) ||
    compareText(a.source, b.source)
  );
}

function saying({ topic, kind, body, supersedes, anchor }: Note): string {
  return JSON.stringify([topic, kind, body, supersedes, anchor.sha, anchor.paths]);
}
