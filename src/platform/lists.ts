export function unique<Item>(items: Iterable<Item>): Item[] {
  return [...new Set(items)];
}

export function batchesOf<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function sum(numbers: Iterable<number>): number {
  let total = 0;
  for (const number of numbers) total += number;
  return total;
}

/** Compares by the first place in which two lists of numbers differ. */
export function compareRanks(a: readonly number[], b: readonly number[]): number {
  return a.map((value, at) => value - (b[at] ?? 0)).find((difference) => difference !== 0) ?? 0;
}

export function countBy<Item, Key extends string>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Partial<Record<Key, number>> {
  const counts: Partial<Record<Key, number>> = {};
  for (const item of items) counts[keyOf(item)] = (counts[keyOf(item)] ?? 0) + 1;
  return counts;
}

/** The first `count` in an order, without sorting them all. */
export function firstInOrder<Item>(items: readonly Item[], count: number, order: (a: Item, b: Item) => number): Item[] {
  const best: Item[] = [];
  let last: Item | undefined;
  for (const item of items) {
    if ((last !== undefined && order(item, last) >= 0) || best.push(item) < 2 * count) continue;
    best.sort(order).splice(count);
    last = best.at(-1);
  }
  return best.sort(order).slice(0, count);
}
