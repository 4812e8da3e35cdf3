// Fits a report's sections into a comment, and says what did not fit.
import { plural } from "../../platform/text.ts";

export interface Section {
  readonly title: string;
  /** Stands directly above the items, such as a table's head. */
  readonly lead?: string;
  /** What one item is. */
  readonly noun: string;
  /** The most important first. */
  readonly items: readonly string[];
  /** A blank line parts the items. */
  readonly isLoose?: boolean;
}

/** The sections take turns, so that a long one leaves room for the others. An item is never cut. */
export function fitSections(sections: readonly Section[], mostBytes: number): string[] {
  const fitted = sections.map((section) => ({ ...section, kept: [] as string[] }));
  let room = mostBytes;
  for (let turn = 0; fitted.some(({ items }) => turn < items.length); turn++) {
    for (const { items, kept } of fitted) {
      const item = items[turn];
      const size = Buffer.byteLength(`${item}\n\n`);
      if (item === undefined || size > room) continue;
      kept.push(item);
      room -= size;
    }
  }
  return fitted.flatMap(({ title, lead, noun, items, kept, isLoose }) => {
    if (items.length === 0) return [];
    const omitted = plural(items.length - kept.length, `more ${noun}`);
    return [
      `### ${title}`,
      ...(kept.length > 0 ? [[...(lead ? [lead] : []), ...kept].join(isLoose ? "\n\n" : "\n")] : []),
      ...(kept.length < items.length
        ? [`_Left out to fit a comment: ${omitted}. \`logbook report --json\` has every one._`]
        : []),
    ];
  });
}
