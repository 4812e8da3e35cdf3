// One real reason from this repository, for the end of `setup`. It reads a few commits, and waits for no index.
import { join } from "node:path";
import { changesOfCommits } from "../../git/history/changes.ts";
import { latestCommits } from "../../git/history/commits.ts";
import { listedAsIgnored } from "../../index/history/ignored-commits.ts";
import { type Ground, reasonIn } from "../../index/reasons/commit-message.ts";
import { readDecisionRecord } from "../../index/reasons/decision-record.ts";
import { recordFiles } from "../../index/reasons/record-files.ts";
import { existsInWorkTree } from "../../notes/typed-paths.ts";
import { readOwnText } from "../../platform/files.ts";
import { shorten } from "../../platform/text.ts";
import { BRIEF_FIELD } from "../../recall/inject/digest.ts";
import { startCatchUp } from "../../setup/background.ts";
import type { Store } from "../../store/store.ts";
import { sanitiseLine, sanitiseName } from "../../trust/sanitise.ts";

export interface Example {
  readonly path: string;
  readonly summary: string;
  readonly why: string;
  /** Both are null for a decision record, which `path` names. */
  readonly commit: string | null;
  readonly author: string | null;
}

/** A hook can read so many by itself. */
const LOOKED_AT = 250;
const TRIED = 20;

/** A fix also changes the changelog and a test, which often sort first. */
const NOT_CODE = /\.(md|rst|txt|json|lock)$|^(docs?|tests?|\.\w+)\//i;

const BEST_FIRST: readonly Ground[] = ["trailers", "cause", "fix", "revert", "remark"];

/** Has a long history read in the background, and gives an example from its newest commits. */
export function startReadingReasons(store: Store, launcher: string): Example | null {
  const { repo, config } = store;
  const commits = config.read_commit_messages ? latestCommits(repo, LOOKED_AT) : [];
  if (commits.length === LOOKED_AT) startCatchUp(store, launcher);
  const ignored = listedAsIgnored(repo);
  const reasoned = commits
    .filter(({ oid }) => !ignored.some((start) => oid.startsWith(start)))
    .flatMap((commit) => {
      const reason = reasonIn(commit.message, `${commit.authorName} ${commit.authorEmail}`);
      return reason ? [{ ...commit, ...reason }] : [];
    })
    .sort((a, b) => BEST_FIRST.indexOf(a.ground) - BEST_FIRST.indexOf(b.ground))
    .slice(0, TRIED);
  const changes = changesOfCommits(
    repo,
    reasoned.map(({ oid }) => oid),
  );
  const examples = reasoned.flatMap(({ oid, subject, authorName, fields }) => {
    const paths = (changes.get(oid) ?? []).map(({ path }) => path).filter((path) => existsInWorkTree(repo, path));
    const code = paths.find((path) => !NOT_CODE.test(path));
    const [path, why] = [code ?? paths[0], fields.why ?? fields.wrong ?? fields.ruled_out ?? ""];
    const isTelling = code !== undefined && paths.length <= 3;
    return path ? [{ isTelling, example: exampleOf(path, subject, why, oid, authorName) }] : [];
  });
  return (examples.find(({ isTelling }) => isTelling) ?? examples[0])?.example ?? firstRecord(store) ?? null;
}

function firstRecord({ repo, config }: Store): Example | undefined {
  const paths = config.read_decision_records ? Object.keys(recordFiles(repo.root, [])).reverse() : [];
  for (const path of paths) {
    const { status, brief } = readDecisionRecord(readOwnText(join(repo.root, path))) ?? {};
    if (status === "accepted")
      return exampleOf(path, brief?.summary ?? "", brief?.why ?? brief?.decided ?? "", null, "");
  }
  return undefined;
}

function exampleOf(path: string, summary: string, why: string, commit: string | null, author: string): Example {
  return {
    path: sanitiseLine(path),
    summary: sanitiseLine(summary),
    why: shorten(sanitiseLine(why), BRIEF_FIELD),
    commit,
    author: sanitiseName(author) || null,
  };
}
