function letters(text: string): string {
  return text.toLowerCase().replace(/[^a-z\d]/g, "");
}

/** The one of `names` that `typed` is a slip for. Letter case and punctuation do not count. */
export function nameMeantBy(typed: string, names: readonly string[]): string | undefined {
  return names.find((name) => isWithin(letters(name).length > 7 ? 2 : 1, letters(typed), letters(name)));
}

/** For a suggestion: the one of `names` with the most pairs of letters in common, however few. */
export function nearestName(typed: string, names: readonly string[]): string | undefined {
  const pairsOf = (text: string): Set<string> => {
    const padded = ` ${letters(text)} `;
    return new Set([...padded.slice(1)].map((letter, at) => padded[at] + letter));
  };
  const ofTyped = pairsOf(typed);
  const likeness = (name: string): number => {
    const pairs = [...pairsOf(name)];
    return pairs.filter((pair) => ofTyped.has(pair)).length / (pairs.length + ofTyped.size);
  };
  return nameMeantBy(typed, names) ?? names.toSorted((a, b) => likeness(b) - likeness(a))[0];
}

/** Whether so many letters added, dropped, changed or swapped turn one text into the other. */
function isWithin(slips: number, a: string, b: string): boolean {
  if (a === b) return true;
  if (slips === 0 || Math.abs(a.length - b.length) > slips) return false;
  if (a[0] === b[0]) return isWithin(slips, a.slice(1), b.slice(1));
  const after = (inA: number, inB: number): boolean => isWithin(slips - 1, a.slice(inA), b.slice(inB));
  return after(1, 0) || after(0, 1) || after(1, 1) || (a[0] === b[1] && a[1] === b[0] && after(2, 2));
}
