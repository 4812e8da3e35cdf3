// Beside which line each of a file's reasons stands.
import type { Reason } from "../../api/recall/browse/files.ts";
import { groupBy } from "../../platform/lists.ts";

export const MOST_TOGETHER = 3;

/** In lines: about how tall a card is, and how far from its last mention a reason is named again. */
const CARD = 9;
const REACH = 30;

interface MarginLayout<One> {
  /** By line. 0 is above the file. */
  readonly cards: ReadonlyMap<number, readonly One[]>;
  /** By line, a reason whose card is elsewhere. These go only where no card is, so that they part no lines. */
  readonly mentions: ReadonlyMap<number, One>;
}

/** A card stands beside its reason's longest stretch. Where mentions compete, the earlier of `reasons` wins. */
export function layOutMargin<One extends Pick<Reason, "lines">>(reasons: readonly One[]): MarginLayout<One> {
  const cards = groupBy(
    reasons,
    ({ lines }) => lines.toSorted((a, b) => b.end - b.start - (a.end - a.start))[0]?.start ?? 0,
  );
  const taken = new Set<number>();
  const take = (line: number, height: number): void => {
    for (let at = line - 1; at <= line + height; at++) taken.add(at);
  };
  for (const [line, { length }] of cards) if (line > 0) take(line, CARD * Math.min(length, MOST_TOGETHER + 1));
  const mentions = new Map<number, One>();
  for (const reason of reasons) {
    let named = Number.NEGATIVE_INFINITY;
    for (const { start, end } of reason.lines) {
      // Straight after its own lines it needs no new mention.
      if (start - named > CARD * 2) named = Number.NEGATIVE_INFINITY;
      for (let line = start; line <= end; line++) {
        if (cards.get(line)?.includes(reason)) named = line;
        if (taken.has(line) || line - named < REACH) continue;
        mentions.set(line, reason);
        take(line, 1);
        named = line;
      }
    }
  }
  return { cards, mentions };
}
