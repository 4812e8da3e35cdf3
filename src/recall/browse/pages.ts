/** One stretch of a long list. */
export interface Page<Item> {
  readonly items: readonly Item[];
  readonly total: number;
  readonly hasMore: boolean;
}

/** `page` counts from 0. Only that page's items go through `present`. */
export function pageOf<Held, Item>(
  all: readonly Held[],
  page: number,
  size: number,
  present: (some: Held[]) => readonly Item[],
): Page<Item> {
  const end = (page + 1) * size;
  return { items: present(all.slice(end - size, end)), total: all.length, hasMore: end < all.length };
}
