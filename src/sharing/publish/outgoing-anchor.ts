// What of an anchor may leave. A private one says all about where it was written, which may have been amid other work.
// It is worked out at the time of publishing, and a key that is not given a value here stays empty.

import { blobsOf, editsOf, NOTHING_WITHHELD, readFiles } from "../../anchors/fingerprints/edits.ts";
import { printsOf, watchesOf } from "../../anchors/fingerprints/marking.ts";
import { namedLinesIn } from "../../anchors/fingerprints/named-lines.ts";
import { NO_FILE } from "../../anchors/fingerprints/runs.ts";
import { screenMarks } from "../../anchors/fingerprints/screen-marks.ts";
import { changesOfCommit } from "../../anchors/new/make-anchor.ts";
import { earlierTwin, type OwnCommit, ownCommitOf } from "../../anchors/new/own-commit.ts";
import { placeNotes } from "../../anchors/placement/placement.ts";
import { type Commit, isAncestor, readCommits } from "../../git/history/commits.ts";
import { describeObjects } from "../../git/objects/read-objects.ts";
import type { Repository } from "../../git/repository.ts";
import type { Via } from "../../index/history/landings.ts";
import { findNote } from "../../notes/read/find-notes.ts";
import { ifIndexWorks } from "../../notes/read/reader.ts";
import { anchorAtCommit } from "../../notes/write/bind-pending.ts";
import { type Anchor, EMPTY_ANCHOR, type Note, type Print, type Watch } from "../../store/formats/note.ts";
import { LIMITS } from "../../store/limits.ts";
import { pathsCover } from "../../store/paths/globs.ts";
import type { Store } from "../../store/store.ts";
import type { Rule } from "../../trust/secrets/rule.ts";
import { commitKeys, describesCommit, keysOfLostCommit } from "./outgoing-commit.ts";
import { type NotedFiles, outgoingFiles } from "./outgoing-files.ts";
import type { TeamHistory } from "./team-history.ts";

export interface OutgoingAnchor extends NotedFiles {
  /** It is a change, and nothing may leave by which a reader could find its commit. */
  readonly isUnanchored: boolean;
}

export async function outgoingAnchor(
  store: Store,
  team: TeamHistory,
  whole: Note,
  rules: readonly Rule[],
): Promise<OutgoingAnchor> {
  const { repo } = store;
  const [written] = whole.anchor.sha ? readCommits(repo, [whole.anchor.sha]) : [];
  const rewritten = await knownRewrite(store, whole);
  const { anchor, untracked, tracked } = outgoingFiles(repo, whole, () =>
    committedFiles(repo, whole.anchor, rewritten ?? written),
  );
  const note = { ...whole, anchor };
  const { paths, globs, names, lines, uncommitted, dirty } = anchor;
  const base = team.baseOf(written?.oid ?? anchor.merge_base);
  const own = written && !uncommitted ? ownCommitOf(repo, note, written, base) : undefined;
  const isEarlier = own !== undefined && own.commit !== written;
  const ofCommit = own
    ? commitKeys(repo, team, note, own, { base, rewritten: isEarlier ? undefined : rewritten })
    : keysOfLostCommit(note, written, base, rewritten);
  const hasCommit = ofCommit.sha !== undefined;

  const needsPrints = own && (isEarlier || (anchor.prints.length === 0 && lines.length > 0));
  const prints = needsPrints ? printsOfCommit(repo, own, anchor) : hasCommit || uncommitted ? anchor.prints : [];
  // A folder's untracked files may have been all that it watched.
  const lostItsWatch = note.kind !== "change" && anchor.watch.length === 0 && whole.anchor.watch.length > 0;
  const watch = lostItsWatch && written ? watchesAt(repo, own?.commit ?? written, tracked, anchor) : anchor.watch;
  const marks = await screenMarks(
    repo,
    { prints, watch },
    {
      before: uncommitted || !own ? (written?.oid ?? base) : own.commit.parents[0],
      after: own?.commit.oid,
      base,
      isAboutCommit: own !== undefined && describesCommit(note),
      lines,
      rules,
    },
  );
  // Its file was uncommitted, but not the lines that it names.
  if (uncommitted && marks.prints.length === 0 && written && namesOnlyLinesOf(repo, written, anchor))
    return outgoingAnchor(
      store,
      team,
      { ...whole, anchor: { ...whole.anchor, uncommitted: false, prints: [] } },
      rules,
    );
  // Its lines were edited or laid out anew before they were committed, so few readers could find them.
  const landed =
    uncommitted && !marks.prints.some(({ added }) => /\w/.test(added)) ? await knownLanding(store, whole) : undefined;
  if (landed) {
    const atCommit = await anchorAtCommit(store, whole, landed);
    return outgoingAnchor(store, team, { ...whole, anchor: { ...atCommit, watch: whole.anchor.watch } }, rules);
  }
  const isUnanchored = note.kind === "change" && (uncommitted ? marks.prints.length === 0 : !hasCommit && !base);
  const hasWork = hasCommit || (uncommitted && marks.prints.length > 0);
  const start = uncommitted ? written?.oid : own?.commit.parents[0];
  const twin = start && base !== own?.commit.oid ? earlierTwin(repo, marks.prints, start, base) : undefined;
  return {
    anchor: {
      ...EMPTY_ANCHOR,
      ...{ paths, globs, names, lines, dirty, uncommitted: uncommitted && hasWork },
      sha: isUnanchored ? "" : (base ?? ""),
      ...ofCommit,
      ...(twin ? (uncommitted ? { sha: twin, merge_base: base ?? "" } : { parent: twin }) : {}),
      branch: team.hasBranch(anchor.branch, hasWork ? (own?.commit.oid ?? "") : undefined) ? anchor.branch : "",
      prints: withoutPrivateNames(repo, marks.prints, anchor, base),
      watch: marks.watch,
    },
    untracked,
    isUnanchored,
  };
}

/** Those of the commit as it is now: a file that an amend took out was never meant to be committed. */
function committedFiles(repo: Repository, anchor: Anchor, commit: Commit | undefined): readonly string[] {
  if (commit) return changesOfCommit(repo, commit).flatMap(({ path, after }) => (after ? [path] : []));
  // git has pruned the commit, but what the note took from it was committed.
  if (anchor.uncommitted || anchor.sha === "") return [];
  return anchor.dirty ? anchor.prints.map(({ path }) => path) : anchor.paths;
}

function printsOfCommit(repo: Repository, { changes }: OwnCommit, anchor: Anchor): Print[] {
  const covers = pathsCover(anchor);
  const part = changes.filter(({ path }) => covers(path));
  return printsOf(editsOf(part, readFiles(repo, blobsOf(part))), NOTHING_WITHHELD);
}

function namesOnlyLinesOf(repo: Repository, { oid }: Commit, { paths, lines, watch }: Anchor): boolean {
  const files = readFiles(
    repo,
    watch.map(({ path }) => `${oid}:${path}`),
  );
  const standsThere = (path: string): boolean =>
    lines.some((range) => range.path === path) &&
    namedLinesIn(
      files.get(`${oid}:${path}`) ?? NO_FILE,
      watch.find((one) => one.path === path),
    ).size > 0;
  return paths.length > 0 && paths.every(standsThere);
}

function watchesAt(repo: Repository, { oid }: Commit, paths: readonly string[], anchor: Anchor): readonly Watch[] {
  const files = readFiles(repo, paths.length <= LIMITS.paths ? paths.map((path) => `${oid}:${path}`) : []);
  const watched = [...files].map(([name, file]) => ({ path: name.slice(oid.length + 1), file }));
  return watchesOf(watched, anchor, NOTHING_WITHHELD);
}

/** A renamed file's earlier name may be one that only an unpushed commit has had. */
function withoutPrivateNames(repo: Repository, prints: readonly Print[], anchor: Anchor, base?: string): Print[] {
  const covers = pathsCover(anchor);
  const known = describeObjects(
    repo,
    prints.flatMap(({ from }) => (from && base ? [`${base}:${from}`, `${base}^:${from}`] : [])),
  );
  return prints.flatMap(({ from, ...print }) => {
    if (!from) return [print];
    if (covers(from) || known.has(`${base}:${from}`) || known.has(`${base}^:${from}`)) return [{ ...print, from }];
    // The one mark of a bare rename is a hash of both names.
    return print.added.includes(" ") ? [print] : [];
  });
}

/** Readers never see this clone's reflog, so a rewrite that only it knows of goes along with the note. */
async function knownRewrite(store: Store, { id, anchor }: Note): Promise<Commit | undefined> {
  if (anchor.sha === "" || anchor.uncommitted || isAncestor(store.repo, anchor.sha, "HEAD")) return undefined;
  return commitFoundBy(store, id, ["rewrite"]);
}

function knownLanding(store: Store, { id, anchor }: Note): Promise<Commit | undefined> | undefined {
  return anchor.prints.length > 0 ? commitFoundBy(store, id, ["fingerprint", "same-place"]) : undefined;
}

async function commitFoundBy(store: Store, id: string, evidence: readonly Via[]): Promise<Commit | undefined> {
  const [placement] =
    (await ifIndexWorks(store, {}, (reader) => placeNotes(reader, [findNote(reader, id)]).values())) ?? [];
  return placement?.commit && placement.via && evidence.includes(placement.via)
    ? readCommits(store.repo, [placement.commit])[0]
    : undefined;
}
