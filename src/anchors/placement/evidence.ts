// Decides whether a commit carries a note's change. When unsure, it does not: a wrong place is worse than none.

import { coAuthorsIn } from "../../git/history/co-authors.ts";
import type { Commit } from "../../git/history/commits.ts";
import type { CommitGraph, CommitNode } from "../../index/history/commit-graph.ts";
import type { Landing, Via } from "../../index/history/landings.ts";
import { userIdOf } from "../../store/formats/ids.ts";
import type { Anchor } from "../../store/formats/note.ts";
import { pullRequestIn } from "../new/commit-anchor.ts";
import { type MarkedEdit, type Overlap, overlapOf } from "./overlap.ts";
import type { WantedChange } from "./wanted-changes.ts";

export interface Candidate {
  readonly commit: Commit;
  readonly node: CommitNode;
  readonly message: string;
  readonly patchId: string;
  readonly edits: readonly MarkedEdit[];
}

/** The share of a change's lines that a commit must add, by what else speaks for it. */
const SHARE_NEEDED = { alone: 0.75, sameAuthor: 0.6, named: 0.3, completing: 0.4 };

/** With this share of the lines in place afterwards, a commit completes a change of which a rival had added some. */
const SHARE_IN_PLACE = 0.85;

/** Fewer lines than this, out of more, may be boilerplate that two changes have in common. */
const CONVINCING_LINES = 3;

/** What a commit with an edited version counts as carrying: less than any that has the lines themselves. */
const SHARE_OF_EDITED = 0.51;

/** `isThorough` also allows for a formatter, and for edits in review, which costs a reading of the files' tokens. */
export function weigh(
  graph: CommitGraph,
  wanted: WantedChange,
  candidate: Candidate,
  isThorough: boolean,
): Landing | undefined {
  const { node } = candidate;
  if (node.oid === wanted.held.note.anchor.sha) return undefined;
  const overlap = overlapOf(wanted, candidate.edits, isThorough ? "tokens" : "lines");
  const via =
    evidenceOf(wanted, candidate, overlap) ??
    (isThorough && isEditedVersion(wanted, candidate, overlap) ? "same-place" : undefined);
  const bases = wanted.bases.map(({ seq }) => seq);
  const cameBefore = (): boolean =>
    bases.some((seq) => seq >= node.seq) && graph.between(bases, [node.seq]).length === 0;
  if (!via || cameBefore()) return undefined;
  const isWhole = ["patch-id", "branch-patch-id", "tree"].includes(via);
  return {
    seq: node.seq,
    via,
    share: isWhole ? 1 : via === "same-place" ? SHARE_OF_EDITED : overlap.share,
    isSameWriting: isSameWriting(wanted.held.note.anchor, candidate.commit),
  };
}

function isSameWriting(anchor: Anchor, commit: Commit): boolean {
  return (
    !anchor.uncommitted &&
    anchor.subject === commit.subject &&
    Date.parse(anchor.date) === Date.parse(commit.authorDate)
  );
}

function evidenceOf({ held, successors }: WantedChange, candidate: Candidate, overlap: Overlap): Via | undefined {
  const { anchor } = held.note;
  const { commit, patchId, message } = candidate;
  const { found, share } = overlap;
  const sameAuthor = isByWriter(held.user, candidate);
  if (anchor.uncommitted) {
    // Work in progress is often committed a file at a time.
    const isPartOfIt = sameAuthor && overlap.hasWholeFile && !overlap.isUnderOtherName && share >= 0.5;
    return (isPartOfIt && !overlap.onlyRepeats) || linesSuffice(overlap, sameAuthor) ? "fingerprint" : undefined;
  }
  if (successors.get(commit.oid) || (successors.has(commit.oid) && found > 0)) return "rewrite";
  if (overlap.isInOtherBlock) return undefined;
  if (patchId !== "" && patchId === anchor.patch_id) return "patch-id";
  if (patchId !== "" && patchId === anchor.range_pid) return "branch-patch-id";
  const confirms = linesConfirm(overlap);
  if (confirms && anchor.pr !== "" && pullRequestIn(commit.subject) === anchor.pr) return "pull-request";
  if (confirms && namesCommit(message, anchor)) return "squash-message";
  // The branch may have written the noted lines over again, but an id names one commit alone.
  if (overlap.replacesSameLines && message.includes(`commit ${anchor.sha}\n`)) return "squash-message";
  if (commit.tree === anchor.tree && patchId !== "" && anchor.patch_id !== "") return "tree";
  return linesSuffice(overlap, sameAuthor) ? "fingerprint" : undefined;
}

/** A host's squash has the author of the pull request, perhaps under another address, and names the others at its end. */
function isByWriter(user: string, { node, message }: Candidate): boolean {
  return node.user === user || coAuthorsIn(message).some((address) => userIdOf(address) === user);
}

/** The place alone is not enough: its writer may have dropped the change, and done other work there. */
function isEditedVersion(wanted: WantedChange, candidate: Candidate, overlap: Overlap): boolean {
  const { user, note } = wanted.held;
  const { commit, message } = candidate;
  if (overlap.isInOtherBlock) return false;
  const sameAuthor = isByWriter(user, candidate);
  const isSquash =
    pullRequestIn(commit.subject) !== undefined || namesCommit(message.slice(commit.subject.length), note.anchor);
  const isItsSquash = !note.anchor.uncommitted && isSquash && namesCommit(message, note.anchor);
  const hasMuchOfIt =
    overlap.found >= CONVINCING_LINES && overlap.share >= SHARE_NEEDED.completing && !overlap.onlyRepeats;
  if (sameAuthor && overlap.replacesSameLines && (isItsSquash || hasMuchOfIt)) return true;
  if (!(sameAuthor || isItsSquash) || !wanted.prints.some(({ alike }) => alike)) return false;
  const edited = overlapOf(wanted, candidate.edits, "edited");
  return edited.found > overlap.found && edited.share >= SHARE_NEEDED.alone && !edited.isUnderOtherName;
}

/** Whether the lines bear out a message that names the change. Git leaves out the lines that a rival had added first. */
function linesConfirm({ found, total, share, inPlace, onlyRepeats }: Overlap): boolean {
  if (found === 0 || onlyRepeats) return false;
  return share >= 0.5 || inPlace === total || (share >= SHARE_NEEDED.named && found >= CONVINCING_LINES);
}

function linesSuffice(overlap: Overlap, sameAuthor: boolean): boolean {
  const { found, total, share, inPlace, isUnderOtherName, onlyRepeats } = overlap;
  if (onlyRepeats) return false;
  if (isUnderOtherName) return sameAuthor && found >= CONVINCING_LINES && share >= SHARE_NEEDED.alone;
  if (inPlace >= Math.max(CONVINCING_LINES, total * SHARE_IN_PLACE) && share >= SHARE_NEEDED.completing) return true;
  return share === 1 || (found >= CONVINCING_LINES && share >= SHARE_NEEDED[sameAuthor ? "sameAuthor" : "alone"]);
}

/** Squash messages list the subjects, or the ids, of the commits that they replace. */
function namesCommit(message: string, { sha, subject }: Anchor): boolean {
  const subjects = message.split("\n").map((line) => line.replace(/^[\s*-]+|\s*\([#!]\d+\)\s*$/g, "").trim());
  return message.includes(sha.slice(0, 12)) || (subject !== "" && subjects.includes(subject));
}
