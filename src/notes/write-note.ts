// Writes a note to the private log. It needs no index, and puts nothing in git's objects.
import { anchorAt } from "../anchors/capture.ts";
import { waitFromHere } from "../anchors/next-commit.ts";
import { type Commit, readCommits } from "../git/commits.ts";
import { currentBranch, resolveCommit } from "../git/refs.ts";
import type { Repository } from "../git/repository.ts";
import { usageError } from "../platform/errors.ts";
import { oneLine } from "../platform/text.ts";
import { newRecordId } from "../store/ids.ts";
import type { Note } from "../store/note.ts";
import { type PrivateNote, savePrivateNote } from "../store/private-log.ts";
import { requireWriter, type Store } from "../store/store.ts";
import { filesOfCommit, workInProgress } from "./change-at-hand.ts";
import {
  type Author,
  checkLengths,
  checkLimits,
  cleanBody,
  cleanText,
  type Draft,
  parseKind,
  topicFrom,
} from "./draft.ts";
import { pathsOfChange, resolveTypedPaths } from "./noted-paths.ts";
import { requireCommit } from "./revisions.ts";

export interface WrittenNote extends PrivateNote {
  /** Typed paths that name nothing in the work tree. */
  readonly unmatched: readonly string[];
}

/** `ignoring` names a file that is no part of the change, such as the one the draft came from. */
export function writeNote(store: Store, draft: Draft, author: Author, ignoring?: string): WrittenNote {
  requireWriter(store);
  const { repo } = store;
  const kind = parseKind(draft.kind ?? (draft.beforeCommit ? "change" : "finding"));
  checkWaiting(draft, kind);
  const body = cleanBody(draft);
  const topic = oneLine(cleanText(draft.topic ?? "")) || topicFrom(body.summary ?? "");
  checkLengths({ topic, body });

  const commit = commitFor(repo, draft.commit);
  const dirty = draft.commit ? [] : workInProgress(repo, commit).filter(({ path }) => path !== ignoring);
  const changedFiles = (): string[] =>
    dirty.length > 0 || draft.beforeCommit ? dirty.map(({ path }) => path) : filesOfCommit(repo, commit);
  const typed = draft.paths?.length ? resolveTypedPaths(repo, author.cwd, draft.paths) : undefined;
  const { paths, globs, names, unmatched } = typed?.paths.length ? typed : pathsOfChange(changedFiles());

  const created = Date.now();
  const note: Note = {
    id: newRecordId(created),
    kind,
    provenance: author.agent ? "agent-written" : "user-written",
    capturedVia: author.agent ?? "cli",
    topic,
    created,
    display: "",
    supersedes: [],
    body,
    anchor: { ...anchorAt(repo, commit, currentBranch(repo)), dirty: dirty.length > 0, paths, globs, names },
    ...(draft.beforeCommit ? { waiting: waitFromHere(repo) } : {}),
  };
  checkLimits(note);
  const written = { shelf: draft.beforeCommit ? "pending" : "private", note } as const;
  savePrivateNote(store, written);
  return { ...written, unmatched };
}

function checkWaiting({ beforeCommit, commit }: Draft, kind: string): void {
  if (beforeCommit && kind !== "change") {
    throw usageError(
      "bad-kind",
      `--before-commit is for a change, not a ${kind}.`,
      "Add --kind change, or leave it out.",
    );
  }
  if (beforeCommit && commit) {
    throw usageError("two-anchors", "--before-commit and --commit name different commits.", "Give one of them.");
  }
}

function commitFor(repo: Repository, revision: string | undefined): Commit | undefined {
  const oid = revision ? requireCommit(repo, revision) : resolveCommit(repo, "HEAD");
  return oid ? readCommits(repo, [oid])[0] : undefined;
}
