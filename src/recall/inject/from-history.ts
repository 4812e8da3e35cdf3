// What keeps a commit's message or a decision record from an agent. Neither has a writer's ref to go by: each counts once
// the team has it on the default branch, or if it is the reader's own.
import fs from "node:fs";
import { join } from "node:path";
import { readReflog } from "../../git/history/reflog.ts";
import { readBlobs } from "../../git/objects/read-objects.ts";
import { listedAsIgnored } from "../../index/history/ignored-commits.ts";
import { asLines } from "../../index/history/line-history.ts";
import { label } from "../../index/labels.ts";
import { filterNotes, type IndexedNote } from "../../index/queries/notes.ts";
import { readCurrentTeam } from "../../index/refresh/follow-team.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { ifPresent } from "../../platform/files.ts";
import { LIMITS } from "../../store/limits.ts";
import { isTrusted } from "../../trust/trust.ts";

type Objection = "untrusted" | "policy" | "inferred" | "reverted" | "superseded" | undefined;

export function objectionToMessage(reader: Reader, { note, commitAuthor, recordIds, expires }: IndexedNote): Objection {
  const { store, checkout, policy, trust } = reader;
  const { sha } = note.anchor;
  if (!store.config.read_commit_messages || listedAsIgnored(store.repo).some((start) => sha.startsWith(start)))
    return "inferred";
  const isAccepted = checkout.accepted.has(checkout.graph.find(sha)?.seq ?? 0);
  if (commitAuthor?.user === store.config.user) {
    if (!isAccepted && !madeHere(reader).has(sha)) return "untrusted";
  } else if (!isAccepted || !isTrusted(trust.levelOfUser(commitAuthor?.user ?? ""))) return "untrusted";
  else if (policy.inject_from === "self") return "policy";
  const isUndone = (id: string): boolean =>
    filterNotes(reader.index, { labels: [label("undoes", id)], derived: true }).some((later) =>
      checkout.head.has(checkout.graph.find(later.note.anchor.sha)?.seq ?? 0),
    );
  if (isUndone(sha)) return "reverted";
  return recordIds?.every(isUndone) || (expires !== undefined && expires <= Date.now()) ? "superseded" : undefined;
}

export function objectionToRecord(reader: Reader, path: string): Objection {
  const { store, checkout, policy, index } = reader;
  if (policy.inject_from === "self") return "policy";
  const { graph, head, accepted } = checkout;
  const seqsOf = (tips: readonly string[]): number[] => tips.flatMap((tip) => graph.find(tip)?.seq ?? []);
  const ahead = graph.between(seqsOf(accepted.tips), seqsOf(head.tips));
  if (ahead.every(({ oid }) => madeHere(reader).has(oid))) return undefined;
  // Someone else's work is checked out, so the record must be as the default branch has it.
  const team = readCurrentTeam(index);
  const [theirs] =
    team?.isKnown && team.tip
      ? readBlobs(store.repo, [`${team.tip}:${path}`], LIMITS.decisionRecordBytes).values()
      : [];
  const ours = ifPresent(() => fs.readFileSync(join(store.repo.root, path)));
  return theirs && ours && asLines(theirs) === asLines(ours) ? undefined : "untrusted";
}

const MAKES_COMMIT =
  /^(?:commit|revert|cherry-pick)\b|^[^:]*\((?:pick|reword|squash|fixup|edit|continue)\):|: Merge made by/;
const MOST_ENTRIES = 2000;

const made = new WeakMap<object, Set<string>>();

/** Anyone can put the reader's address on a commit. Only the reflog says that it was made in this clone. */
function madeHere({ store, checkout }: Reader): Set<string> {
  const refs = ["HEAD", ...(checkout.branch ? [`refs/heads/${checkout.branch}`] : [])];
  const commits =
    made.get(checkout) ??
    new Set(
      refs
        .flatMap((ref) => readReflog(store.repo, ref, MOST_ENTRIES))
        .flatMap(({ oid, action }) => (MAKES_COMMIT.test(action) ? oid : [])),
    );
  made.set(checkout, commits);
  return commits;
}
