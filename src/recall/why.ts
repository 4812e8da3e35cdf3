// The notes behind a file, or behind some of its lines: surest first.
import { isStale } from "../anchors/freshness.ts";
import { hasLanded } from "../anchors/placement.ts";
import { renamesLeadingTo } from "../anchors/renames.ts";
import { historyOfLines, type Shortcuts } from "../git/blame.ts";
import type { Reader } from "../notes/reader.ts";
import type { StandingNote } from "../notes/standing.ts";
import type { Target } from "../notes/targets.ts";
import { existsInWorkTree } from "../notes/typed-paths.ts";
import { type NoteView, viewOf } from "../notes/view.ts";
import { UserError } from "../platform/errors.ts";
import { compareRanks } from "../platform/lists.ts";
import { commitsTouching } from "../store/index/changed-paths.ts";
import { label } from "../store/index/labels.ts";
import { shortcutsPast } from "../store/index/shortcuts.ts";
import { isTrusted } from "../trust/trust.ts";
import { isDirectlyOn, notesOn } from "./notes-on.ts";

/** From the surest to the least sure. */
const MATCHES = ["noted-lines", "changed-lines", "blame", "earlier-change", "same-commit", "file", "folder"] as const;
export type Match = (typeof MATCHES)[number];

export type WhyView = NoteView & { readonly match: Match };

/** A file with more notes than this has its newest looked at. */
const MOST_LOOKED_AT = 500;

/** The surest `limit`, and how many `more` there are. */
export function whyIs(reader: Reader, { path, lines }: Target, limit: number): { views: WhyView[]; more: number } {
  const { repo } = reader.store;
  const exists = existsInWorkTree(repo, path);
  const notes = notesOn(reader, path, exists, MOST_LOOKED_AT);
  if (!exists && notes.length === 0 && commitsTouching(reader.index, path).length === 0) {
    throw new UserError("no-such-file", `${path} is not in the work tree, and no note or commit names it.`, {
      hint: "Check the path. `logbook explain <name>` finds a file by its name.",
    });
  }
  const history =
    lines && notes.length > 0 ? historyOfLines(repo, { ...lines, path }, shortcutsFor(reader, path)) : undefined;
  const matchOf = (held: StandingNote): Match | undefined => {
    const wide = isDirectlyOn(held, path, exists) ? "file" : "folder";
    if (!lines || !history) return wide;
    const { condition, placement, note } = held;
    const isOnLines = condition.lines.some(
      (range) => range.path === path && range.start <= lines.end && range.end >= lines.start,
    );
    const isElsewhere = !isOnLines && condition.partlyNoted.includes(path);
    const hasTypedLines = note.anchor.lines.length > 0;
    if (isOnLines && hasTypedLines) return "noted-lines";
    const commit = hasLanded(placement) ? (placement.commit ?? "") : "";
    if (history.blamed.includes(commit) && !(hasTypedLines && isElsewhere))
      return isOnLines ? "changed-lines" : isElsewhere ? "same-commit" : "blame";
    if (isOnLines && !isStale(condition.freshness)) return "changed-lines";
    if (isOnLines || (history.earlier.includes(commit) && !hasTypedLines)) return "earlier-change";
    return isElsewhere ? undefined : wide;
  };
  const doubts = ({ held, match }: { held: StandingNote; match: Match }): number[] => [
    Number(held.supersededBy.length > 0),
    Number(!isTrusted(held.trust)),
    MATCHES.indexOf(match),
    Number(held.note.provenance === "inferred"),
    Number(!hasLanded(held.placement)),
    Number(isStale(held.condition.freshness)),
    held.placement.behind ?? 0,
  ];
  const found = notes
    .flatMap((held) => {
      const match = matchOf(held);
      return match ? [{ held, match }] : [];
    })
    .sort((a, b) => compareRanks(doubts(a), doubts(b)));
  const views = found.slice(0, limit).map(({ held, match }) => ({ ...viewOf(held), match }));
  return { views, more: found.length - views.length };
}

export function shortcutsFor(reader: Reader, path: string): Shortcuts {
  const names = [path, ...renamesLeadingTo(reader, [label("path", path)]).map(({ from }) => from)];
  return { names, pairs: shortcutsPast(reader.index, names, reader.checkout.head.tips[0] ?? "") };
}
