// A plan as a tree of headings, each with the lists that stand directly under it.
import type { List, ListItem, Nodes, RootContent } from "mdast";
import { endOf, headingText, parseBlocks, startOf } from "../markdown/blocks.ts";
import { type Labelled, plainText, readLabel } from "./titles.ts";

/** A heading or a list item, and the stretch of the source that belongs to it. */
export interface Entry extends Labelled {
  readonly start: number;
  readonly markdown: string;
  readonly detailStart: number;
  end: number;
  readonly lists: ItemList[];
  readonly parts: Part[];
}

export interface Part extends Entry {
  readonly depth: number;
}

export interface Range {
  readonly start: number;
  readonly end: number;
}

export interface ItemList extends Range {
  /** The line that opens it with a colon, if one does. */
  readonly lead: string;
  /** Numbered, or with checkboxes. */
  readonly isSequence: boolean;
  readonly items: readonly Entry[];
}

export interface Outline {
  readonly source: string;
  readonly root: Part;
  readonly code: readonly Range[];
}

/** Lines that serve as headings lie below every true one. */
const LINE_DEPTHS = { phase: 7, step: 8, number: 8, bold: 9 } as const;

export function outlineOf(source: string): Outline {
  const partOf = (markdown: string, depth: number, start: number, detailStart: number): Part => ({
    ...readLabel(markdown),
    ...{ markdown, depth, start, detailStart, end: source.length, lists: [], parts: [] },
  });
  const root = partOf("", 0, 0, 0);
  const open = [root];
  const blocks = parseBlocks(source);
  for (const [at, block] of blocks.entries()) {
    if (block.type === "list") open.at(-1)?.lists.push(listOf(source, block, blocks[at - 1]));
    for (const { markdown, depth, start, end } of headingsIn(source, block)) {
      for (const closed of open.splice(open.filter((above) => above.depth < depth).length)) closed.end = start;
      const part = partOf(markdown, depth, start, end);
      open.at(-1)?.parts.push(part);
      open.push(part);
    }
  }
  return { source, root, code: blocks.flatMap(codeIn) };
}

/** Agents also head a part with a bold line, or with a line that starts `Step 2:`. */
function headingsIn(source: string, block: RootContent): (Range & { markdown: string; depth: number })[] {
  const [start, end] = [startOf(block), endOf(block)];
  if (block.type === "heading") return [{ markdown: headingText(source, block), depth: block.depth, start, end }];
  if (block.type !== "paragraph") return [];
  return [...source.slice(start, end).matchAll(/^.+$/gm)].flatMap(({ 0: line, index }) => {
    const { label } = readLabel(line);
    const kind = label ?? (/^\*\*[^*]{1,80}\*\*:?\s*$/.test(line) ? "bold" : undefined);
    const place = { start: start + index, end: start + index + line.length };
    return kind ? [{ markdown: line, depth: LINE_DEPTHS[kind], ...place }] : [];
  });
}

function listOf(source: string, list: List, before: Nodes | undefined): ItemList {
  const items = list.children.map((item) => itemOf(source, item));
  const lastLine = before?.type === "paragraph" ? source.slice(startOf(before), endOf(before)).split("\n").at(-1) : "";
  const lead = plainText(lastLine ?? "");
  const isSequence = list.ordered === true || items.some(({ hasCheckbox, label }) => hasCheckbox || label);
  const rest = { end: endOf(list), isSequence, items };
  if (before && lastLine && lead.endsWith(":")) return { lead, start: endOf(before) - lastLine.length, ...rest };
  return { lead: "", start: startOf(list), ...rest };
}

function itemOf(source: string, item: ListItem): Entry {
  const [first] = item.children;
  const opening = first?.type === "paragraph" ? source.slice(startOf(first), endOf(first)) : "";
  const markdown = first?.type === "heading" ? headingText(source, first) : opening;
  const lists = item.children.flatMap((child) => (child.type === "list" ? [listOf(source, child, undefined)] : []));
  const place = { start: startOf(item), detailStart: endOf(first ?? item), end: endOf(item) };
  return { ...readLabel(markdown), markdown, ...place, lists, parts: [] };
}

function codeIn(node: Nodes): Range[] {
  if (node.type === "code") return [{ start: startOf(node), end: endOf(node) }];
  return "children" in node ? node.children.flatMap(codeIn) : [];
}
