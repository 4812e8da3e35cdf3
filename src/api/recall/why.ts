// The notes behind a file, or behind some of its lines: surest first.

import { isStale } from "../../anchors/freshness-levels.ts";
import { hasLanded } from "../../anchors/placement/placement.ts";
import { type Lines, type LineTrace, traceLines } from "../../git/history/blame.ts";
import { commitsTouching } from "../../index/history/changed-paths.ts";
import { ignoredFor } from "../../index/history/ignored-commits.ts";
import { label } from "../../index/labels.ts";
import { filterNotes } from "../../index/queries/notes.ts";
import { parseTarget, type Target } from "../../notes/path-and-lines.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { isSetAside, type NoteWithState, withState } from "../../notes/read/state.ts";
import { notesOutlivedBy } from "../../notes/read/surviving-lines.ts";
import { type NoteView, viewOf } from "../../notes/read/view.ts";
import { existsInWorkTree } from "../../notes/typed-paths.ts";
import { LogbookError } from "../../platform/errors.ts";
import { compareRanks } from "../../platform/lists.ts";
import { isDirectlyOn, notesOn } from "../../recall/search/notes-on.ts";
import { pathsCover } from "../../store/paths/globs.ts";
import { isTrusted } from "../../trust/trust.ts";
import { type Amount, limitOf, notifyMore } from "../amount.ts";
import type { Caller } from "../caller.ts";
import { searching } from "../open-notes.ts";

/** From the surest to the least sure. */
const MATCHES = ["noted-lines", "changed-lines", "blame", "earlier-change", "same-commit", "file", "folder"] as const;
export type Match = (typeof MATCHES)[number];

export type WhyView = NoteView & { readonly match: Match };

/** A file with more notes than this has its newest looked at. */
const MOST_LOOKED_AT = 500;

/** The notes behind `file`, `file:12` or `file:10-20`, surest first. */
export async function why(caller: Caller, target: string, options: Amount = {}): Promise<WhyView[]> {
  const found = await searching(caller, (reader) =>
    notesBehind(reader, parseTarget(reader.store.repo, caller.cwd, target)),
  );
  const views = found.slice(0, limitOf(options)).map(({ held, match }) => ({ ...viewOf(held), match }));
  notifyMore(caller, found.length - views.length);
  const message = `No note is behind ${target}. \`logbook backfill\` adds the commits that give no reason.`;
  if (views.length === 0) caller.notify({ code: "no-match", message, follows: true });
  return views;
}

function notesBehind(reader: Reader, { path, lines }: Target): { held: NoteWithState; match: Match }[] {
  const { repo } = reader.store;
  const exists = existsInWorkTree(repo, path);
  const notes = notesOn(reader, path, exists, MOST_LOOKED_AT, { withMessages: !lines });
  if (!exists && notes.length === 0 && commitsTouching(reader.index, path).length === 0) {
    throw new LogbookError("no-such-file", `${path} is not in the work tree, and no note or commit names it.`, {
      hint: "Check the path. `logbook explain <name>` finds a file by its name.",
      remedy: { operation: "recall.explain", advice: "Check the path." },
    });
  }
  const history = lines && traceLines(repo, { ...lines, path }, ignoredFor(repo, reader.index, path));
  const matchOf = (held: NoteWithState): Match | undefined => {
    const wide = isDirectlyOn(held, path, exists) ? "file" : "folder";
    return lines && history ? matchOnLines(held, { ...lines, path }, history, wide) : wide;
  };
  const doubts = ({ held, match }: { held: NoteWithState; match: Match }): number[] => [
    Number(isSetAside(held)),
    Number(!isTrusted(held.trust)),
    MATCHES.indexOf(match),
    Number(held.note.provenance === "inferred"),
    Number(!hasLanded(held.placement)),
    Number(isStale(held.condition.freshness)),
    held.placement.behind ?? 0,
  ];
  const found = [...notes, ...(history ? messagesOf(reader, history, notes) : [])].flatMap((held) => {
    const match = matchOf(held);
    return match ? [{ held, match }] : [];
  });
  const matched = new Set(found.map(({ held }) => held.key));
  for (const held of lines ? notesOutlivedBy(reader, { ...lines, path }, notes, matched) : [])
    found.push({ held, match: held.note.anchor.lines.length > 0 ? "noted-lines" : "blame" });
  return found.sort((a, b) => compareRanks(doubts(a), doubts(b)));
}

/** git alone says which commits changed a line. A note's own range may take in lines that its change left alone. */
function matchOnLines(held: NoteWithState, lines: Lines, history: LineTrace, wide: Match): Match | undefined {
  const { condition, placement, note } = held;
  const isOnLines = condition.lines.some(
    (range) => range.path === lines.path && range.start <= lines.end && range.end >= lines.start,
  );
  const isOnSomeLines = condition.partlyNoted.includes(lines.path);
  const hasTypedLines = note.anchor.lines.length > 0;
  if (hasTypedLines && isOnSomeLines) return isOnLines ? "noted-lines" : undefined;
  const isWholeCommit = note.provenance === "inferred";
  const isIntact = !isStale(condition.freshness);
  const commit = hasLanded(placement) ? placement.commit : undefined;
  if (commit && history.blamed.includes(commit)) {
    if (isOnLines || isWholeCommit) return "changed-lines";
    return isOnSomeLines && isIntact ? "same-commit" : "blame";
  }
  // Blame stops at a formatter's commit, and at one that brought the lines from another file.
  const isFollowed = commit && isOnLines && isIntact && !isWholeCommit;
  if (commit && history.earlier.includes(commit) && !hasTypedLines)
    return isFollowed ? "changed-lines" : "earlier-change";
  if (isWholeCommit) return undefined;
  if (isFollowed && !pathsCover(note.anchor)(lines.path)) return "changed-lines";
  if (!isOnLines) return isOnSomeLines ? undefined : wide;
  if (!isIntact) return wide;
  // git cannot speak for a change that is not in this history. One that is may have been committed in several parts.
  return commit || (placement.state === "pending" && !history.hasEdits) ? wide : "changed-lines";
}

/** The messages of the lines' commits, which a busy file's newest notes do not include. */
function messagesOf(reader: Reader, { blamed, earlier }: LineTrace, known: readonly NoteWithState[]): NoteWithState[] {
  const keys = new Set(known.map(({ key }) => key));
  const labels = [...blamed, ...earlier].map((commit) => label("commit", commit));
  const copies = filterNotes(reader.index, { labels, inferred: true, derived: true }).filter(
    ({ key }) => !keys.has(key),
  );
  return withState(reader, copies);
}
