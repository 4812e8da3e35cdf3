// Finds the lines of one version of a text in another, by Heckel's method: in linear time, and through moves.

/** For each line of `from`, its index in `to`, or -1. Indentation is ignored. */
export function alignLines(from: readonly string[], to: readonly string[]): number[] {
  const [ours, theirs] = [from.map((line) => line.trim()), to.map((line) => line.trim())];
  const [inOurs, inTheirs] = [placesOf(ours), placesOf(theirs)];
  const found = ours.map((line) => (inOurs.get(line) === -1 ? -1 : (inTheirs.get(line) ?? -1)));
  const taken = new Set(found);
  // A line that stands once in each is sure, and so is one beside a sure line or an end.
  const extend = (at: number, beside: number): void => {
    if (found[at] !== -1 || taken.has(beside) || ours[at] !== theirs[beside]) return;
    found[at] = beside;
    taken.add(beside);
  };
  for (let at = 0; at < ours.length; at++) if (found[at - 1] !== -1) extend(at, (found[at - 1] ?? -1) + 1);
  for (let at = ours.length - 1; at >= 0; at--)
    if (found[at + 1] !== -1) extend(at, (found[at + 1] ?? theirs.length) - 1);
  return found;
}

/** -1 for a line that stands more than once. */
function placesOf(lines: readonly string[]): Map<string, number> {
  const places = new Map<string, number>();
  for (const [at, line] of lines.entries()) places.set(line, places.has(line) ? -1 : at);
  return places;
}
