// What has become of an excerpt's lines in one version of a file.
import { sum } from "../../platform/lists.ts";
import { SHORT } from "../fingerprints/find-span.ts";
import { type Code, GRAM, type Stretch } from "../tokens/code.ts";
import { FLAGS, TEXT, WORD } from "../tokens/token-list.ts";
import { align, bestChain, lengthOf, type Match, matchesIn } from "./align.ts";
import { type Excerpt, STARTS_LINE, tokensOf } from "./excerpt.ts";
import { spreadOver } from "./inserted-lines.ts";
import { saysTheSame } from "./same-meaning.ts";

export interface Located {
  readonly state: "intact" | "changed" | "gone";
  /** The lines, or what has taken their place. For lines that are gone, the empty place where they were, if that is known. */
  readonly stretches: readonly Stretch[];
  /** The share of their words that are there, in any order. */
  readonly kept: number;
  /** How many of their tokens are there in order. */
  readonly matched: number;
  /** How many tokens speak for the place, those around it included. */
  readonly weight: number;
  /** Little is there of what told the place from others, so this may be a look-alike. */
  readonly isDoubtful?: boolean;
}

const LEAST_TO_MOVE = 3;

/** How far beyond its surviving tokens changed code is taken to reach. */
const SLACK = 30;

/** What lies between the nearest matches above and below the noted tokens. */
interface Gap {
  readonly from: number | undefined;
  readonly to: number | undefined;
  /** How many of the excerpt's tokens above and below found no match, and so may be in the gap too. */
  readonly lostAbove: number;
  readonly lostBelow: number;
}

type Outcome = Omit<Located, "weight">;

export function locate(excerpt: Excerpt, code: Code): Located {
  const tokens = tokensOf(excerpt);
  const matches = matchesIn(code, tokens);
  const landmarks = bestChain(matches, tokens.length);
  const filled = align(landmarks, matches, code, tokens, excerpt);
  // With a twin fewer, the one that is left may be the other, unless most of its surroundings fit too.
  const mayBeTwin =
    filled !== landmarks &&
    excerpt.twins > 0 &&
    2 * lengthOf(filled) < tokens.length &&
    code.placesOf(tokens, excerpt).length <= excerpt.twins;
  const chain = mayBeTwin ? landmarks : filled;
  const outcome = outcomeOf(excerpt, tokens, code, matches, chain);
  const isAtChain = outcome.stretches.some(({ from, to }) =>
    chain.some(({ place, length }) => place <= to && place + length >= from),
  );
  const weight = Math.max(outcome.matched, isAtChain ? lengthOf(chain) : 0);
  return { ...outcome, weight, isDoubtful: 4 * lengthOf(landmarks) < tokens.length };
}

function outcomeOf(
  excerpt: Excerpt,
  tokens: Int32Array,
  code: Code,
  matches: readonly Match[],
  chain: readonly Match[],
): Outcome {
  const size = excerpt.to - excerpt.from;
  const gap = gapIn(chain, excerpt);
  if (size === 0) return locateGap(gap);
  const found = (from: number, isInPlace: boolean, to = from + size): Outcome => ({
    state: saysTheSame(excerpt, tokens, code, { from, to }, isInPlace) ? "intact" : "changed",
    stretches: [{ from, to }],
    kept: 1,
    matched: size,
  });
  const whole = chain.find(({ at, length }) => at <= excerpt.from && at + length >= excerpt.to);
  if (whole) return found(whole.place + excerpt.from - whole.at, lengthOf(chain) >= size + 6);
  const places = code.placesOf(tokens, excerpt);
  const inPlace = placeInGap(places, gap, excerpt, tokens);
  if (inPlace !== undefined) return found(inPlace, true);
  const remains = remainsOf(excerpt, tokens, code, chain, gap);
  const [stretch] = remains.stretches;
  const amid =
    stretch && excerpt.twins === 0
      ? places.find((place) => place < stretch.to && place + size > stretch.from)
      : undefined;
  if (amid !== undefined) return found(amid, true);
  const spread = stretch && remains.state === "changed" ? spreadOver(excerpt, tokens, code, stretch) : undefined;
  if (spread) return found(spread.from, true, spread.to);
  const isReplaced = remains.state === "changed" && (size < SHORT || remains.kept >= 0.5);
  const [elsewhere] = places;
  if (elsewhere !== undefined && excerpt.twins === 0 && size >= LEAST_TO_MOVE && !isReplaced)
    return found(elsewhere, false);
  const strays = straysOf(matches, chain, excerpt, tokens, code);
  if (strays.length === 0) return remains;
  const strayed = sum(strays.map(({ from, to }) => to - from));
  return {
    state: "changed",
    stretches: [...(remains.state === "gone" ? [] : remains.stretches), ...strays],
    kept: remains.kept + strayed / size,
    matched: remains.matched + strayed,
  };
}

function gapIn(chain: readonly Match[], { from, to }: Stretch): Gap {
  // Neighbouring matches may overlap, and the outer one is then the surer.
  const above =
    chain.find(({ at, length }) => at < from && at + length >= from) ?? chain.findLast(({ at }) => at < from);
  const below =
    chain.findLast(({ at, length }) => at <= to && at + length > to) ??
    chain.find(({ at, length }) => at + length > to);
  const reach = above ? Math.min(above.at + above.length, from) : from;
  const resumption = below ? Math.max(below.at, to) : to;
  return {
    from: above && above.place + reach - above.at,
    to: below && below.place + resumption - below.at,
    lostAbove: from - reach,
    lostBelow: resumption - to,
  };
}

/** A place where lines were taken out has changed if something stands there again. */
function locateGap({ from, to, lostAbove, lostBelow }: Gap): Outcome {
  const place = from ?? to;
  if (place === undefined) return { state: "gone", stretches: [], kept: 1, matched: 0 };
  const isFilled = to !== undefined && to > place && lostAbove + lostBelow === 0;
  return {
    state: isFilled ? "changed" : "intact",
    stretches: [{ from: place, to: isFilled ? to : place }],
    kept: 1,
    matched: 0,
  };
}

/** Where the noted tokens stand between their old surroundings, though their nearest neighbours have changed. */
function placeInGap(places: readonly number[], gap: Gap, excerpt: Excerpt, tokens: Int32Array): number | undefined {
  const size = excerpt.to - excerpt.from;
  const room = excerpt.twins > 0 ? 8 : 4 * SLACK;
  const from = gap.from ?? (gap.to === undefined ? undefined : gap.to - gap.lostBelow - size - room);
  if (from === undefined) return undefined;
  const to = gap.to ?? from + gap.lostAbove + size + room;
  const inGap = places.filter((place) => place >= from && place + size <= to);
  // Twins in the same gap are told apart by their order.
  const isCopy = (at: number): boolean =>
    tokens
      .subarray(excerpt.from, excerpt.to)
      .every((token, offset) => ((token ^ (tokens[at + offset] ?? 0)) & ~FLAGS) === 0);
  const copies: number[] = [];
  for (let at = excerpt.from - gap.lostAbove; inGap.length > 0 && at <= excerpt.from + gap.lostBelow; at++)
    if (isCopy(at)) copies.push(at);
  return inGap.length >= copies.length ? inGap[copies.indexOf(excerpt.from)] : undefined;
}

/** The part of a match that is of the noted tokens, as a stretch of the file. */
function notedPart({ at, place, length }: Match, { from, to }: Stretch): Stretch {
  return { from: place + Math.max(at, from) - at, to: place + Math.min(at + length, to) - at };
}

function remainsOf(excerpt: Excerpt, tokens: Int32Array, code: Code, chain: readonly Match[], gap: Gap): Outcome {
  const size = excerpt.to - excerpt.from;
  const inner = chain.filter((match) => notedPart(match, excerpt).to > notedPart(match, excerpt).from);
  const [first, last] = [inner[0], inner.at(-1)];
  const start = first ? first.place + excerpt.from - first.at : (gap.from ?? (gap.to ?? 0) - gap.lostBelow - size);
  const end = last ? last.place + excerpt.to - last.at : start + gap.lostAbove + size;
  const from = Math.max(1, gap.from === undefined ? start : Math.max(gap.from, start - SLACK));
  const to = Math.min(code.whole.to, gap.to === undefined ? end : Math.min(gap.to, end + SLACK));
  const isBounded = gap.from !== undefined && gap.to !== undefined;
  const stretch = code.trimmed({ from, to });
  const kept = chain.length > 0 && stretch.to > stretch.from ? likeness(excerpt, tokens, code, stretch) : 0;
  // What fills the gap may be no more than its neighbours, edited.
  const around = { from: excerpt.from - gap.lostAbove, to: excerpt.to + gap.lostBelow };
  const isNeighbours =
    stretch.to - stretch.from <= gap.lostAbove + gap.lostBelow &&
    2 * shared(around, tokens, code, stretch).length > stretch.to - stretch.from;
  const isReplaced = isBounded && stretch.to > stretch.from && !isNeighbours;
  const matched = sum(inner.map((match) => notedPart(match, excerpt).to - notedPart(match, excerpt).from));
  if (isReplaced || kept >= 0.5 || (kept > 0 && matched >= SHORT))
    return { state: "changed", stretches: [stretch], kept, matched };
  return { state: "gone", stretches: isBounded ? [{ from, to: from }] : [], kept: 0, matched: 0 };
}

/** The places in a stretch of the file whose tokens a part of the excerpt has too, in any order. */
function shared(part: Stretch, tokens: Int32Array, code: Code, { from, to }: Stretch): number[] {
  const left = new Map<number, number>();
  for (const token of tokens.subarray(part.from, part.to))
    left.set(token & ~FLAGS, (left.get(token & ~FLAGS) ?? 0) + 1);
  const places: number[] = [];
  for (let at = from; at < to; at++) {
    const count = left.get(code.tokens.hash(at)) ?? 0;
    left.set(code.tokens.hash(at), count - 1);
    if (count > 0) places.push(at);
  }
  return places;
}

/** The share of the noted tokens that a stretch has. Signs are alike everywhere, and do not count. */
function likeness(excerpt: Excerpt, tokens: Int32Array, code: Code, stretch: Stretch): number {
  const places = shared(excerpt, tokens, code, stretch);
  const words = places.filter((at) => code.tokens.kind(at) === WORD || code.tokens.kind(at) >= TEXT).length;
  return words / Math.max(1, excerpt.to - excerpt.from - (places.length - words));
}

/** Long pieces of the noted tokens, and whole lines of them, that have gone their own way in the file. */
function straysOf(
  matches: readonly Match[],
  chain: readonly Match[],
  excerpt: Excerpt,
  tokens: Int32Array,
  code: Code,
): Stretch[] {
  const taken = [...chain];
  const hasWholeLine = ({ at, place }: Match, { from, to }: Stretch): boolean => {
    const starts = Array.from({ length: to - from + 1 }, (_, count) => from + count).filter(
      (one) => code.startsLine(one) && (tokens[one - place + at] ?? 0) & STARTS_LINE,
    );
    return (starts.at(-1) ?? 0) - (starts[0] ?? 0) >= GRAM;
  };
  return matches.flatMap((match) => {
    const part = notedPart(match, excerpt);
    const overlap = (other: Match): number =>
      Math.max(
        0,
        Math.min(other.at + other.length, match.at + match.length, excerpt.to) -
          Math.max(other.at, match.at, excerpt.from),
      );
    const own = part.to - part.from - sum(taken.map(overlap));
    if (own < GRAM || (own < SHORT && !hasWholeLine(match, part))) return [];
    taken.push(match);
    return [part];
  });
}
