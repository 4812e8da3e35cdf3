// Which of the tables, snapshots or macros in one file a note on that file is about.
import type { LineageNode } from "../../index/lineage.ts";
import type { LineRange, Note } from "../../store/formats/note.ts";

/** `nodes` are all that the file defines, and `lines` are the note's, as they stand now. */
export function subjectsOf(
  { topic, body }: Pick<Note, "topic" | "body">,
  lines: readonly LineRange[],
  nodes: readonly LineageNode[],
): readonly LineageNode[] {
  if (nodes.length < 2) return nodes;
  const onLines = nodes.filter(({ path, lines: [first, last] = [0, 0] }) =>
    lines.some((range) => range.path === path && range.start <= last && range.end >= first),
  );
  const [title, whole] = [
    wordsIn(`${topic} ${body.summary ?? ""}`),
    wordsIn([topic, ...Object.values(body)].join(" ")),
  ];
  const among = onLines.length > 0 ? onLines : nodes;
  // The rest of a note may name other tables only to compare them.
  const ways = [
    namedBy(title, whole, among),
    namedBy(whole, whole, among),
    onLines,
    nodes.filter((node) => (node.table ? whole.has(sourceOf(node)) : true)),
  ];
  return ways.find(({ length }) => length > 0) ?? [];
}

function sourceOf({ name, table = "" }: LineageNode): string {
  return name.slice(0, -table.length - 1).toLowerCase();
}

/** Each word in lower case, and each two that a dot joins. */
function wordsIn(text: string): Set<string> {
  const chains = text.toLowerCase().split(/[^\w.$\u00C0-\u04FF-]+/);
  return new Set(
    chains.flatMap((chain) => chain.split(".").flatMap((word, at, all) => [word, `${word}.${all[at + 1]}`])),
  );
}

/** Where two sources have a table of one name, the source that the note names decides. */
function namedBy(words: Set<string>, context: Set<string>, nodes: readonly LineageNode[]): LineageNode[] {
  const named = nodes.filter(({ name, table }) => words.has((table ?? name).toLowerCase()));
  const surenessOf = (node: LineageNode): number =>
    Number(context.has(node.name.toLowerCase())) + Number(context.has(sourceOf(node)));
  return named.filter(
    (node) => !node.table || !named.some((other) => other.table === node.table && surenessOf(other) > surenessOf(node)),
  );
}
