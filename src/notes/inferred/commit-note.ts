// A commit as an inferred note, so that a search finds it even where nobody wrote a note.
import { commitAnchor } from "../../anchors/new/commit-anchor.ts";
import type { Commit, CommitInFull } from "../../git/history/commits.ts";
import { splitMessage } from "../../index/reasons/commit-message.ts";
import { sha256 } from "../../platform/hash.ts";
import { clipAtWord, plural } from "../../platform/text.ts";
import { recordIdOf, timeOfId } from "../../store/formats/ids.ts";
import { mapBody, type Note } from "../../store/formats/note.ts";
import { LIMITS } from "../../store/limits.ts";
import { topicFrom } from "../write/draft.ts";
import { pathsOfChange } from "../write/noted-paths.ts";

export const FROM_COMMIT = "reconcile";

/** The same in every clone, so that a teammate's correction of it holds here. */
export function inferredId({ oid, authorDate }: Commit): string {
  return recordIdOf(Math.max(0, Date.parse(authorDate) || 0), sha256(oid));
}

export function noteOfCommit(commit: CommitInFull, changed: readonly string[], patchId?: string): Note {
  const { paths, names, files } = pathsOfChange(changed);
  const summary = clipAtWord(commit.subject, LIMITS.summary) || "(no message)";
  const prose = splitMessage(commit.message).prose.trim();
  const why = clipAtWord(prose, LIMITS.bodyField);
  // A body too long for one field runs on in the next.
  const rest =
    why === prose
      ? { what: plural(files.length, "file") }
      : { context: clipAtWord(prose.slice(why.length - 1, 3 * LIMITS.bodyField).trim(), LIMITS.bodyField) };
  const id = inferredId(commit);
  return {
    id,
    kind: "change",
    provenance: "inferred",
    capturedVia: FROM_COMMIT,
    topic: topicFrom(summary),
    created: timeOfId(id),
    display: "",
    supersedes: [],
    body: mapBody({ summary, why, ...rest }, (text) => text.toWellFormed()),
    anchor: { ...commitAnchor(commit, "", patchId), paths, names },
  };
}
