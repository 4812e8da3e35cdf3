// Splits a task file into its title, its `Key: value` lines and its body.
import { snakeCase } from "../../platform/text.ts";
import { headingText, joinBlocks, parseBlocks, startOf } from "../../tasks/markdown/blocks.ts";

/** The plugin's own, and the three that `task export` adds. */
const KEYS = ["created", "status", "blocked", "tags", "source", "priority", "parent", "blocked_by", "links"] as const;
export type Key = (typeof KEYS)[number];

export interface TaskText {
  readonly title: string | undefined;
  /** A key's own value, and then each item listed under it. */
  readonly values: ReadonlyMap<Key, readonly string[]>;
  readonly body: string;
}

const KEY_LINE = /^\s*(?:[-*] +)?[*_]{0,2}([a-z][a-z _-]{2,10}?)[*_]{0,2}\s*[:：][*_]{0,2}(.*)$/i;

export function splitTaskText(file: string): TaskText {
  // The fences of front matter would turn the line above into a heading.
  const text = file
    .replace(/\r\n?/g, "\n")
    .replace(/^(#{1,6})\u00A0/gm, "$1 ")
    .replace(/^\s*---\n([\s\S]*?)\n---\n/, "$1\n\n");
  const { title, rest } = takeTitle(text);
  const sectionsAt = rest.search(/^ {0,3}(?:#{1,6}[ \t]|```|~~~)/m);
  const [head, sections] = sectionsAt === -1 ? [rest, ""] : [rest.slice(0, sectionsAt), rest.slice(sectionsAt)];
  const values = new Map<Key, string[]>();
  const prose: string[] = [];
  let open: string[] | undefined;
  for (const line of head.split("\n")) {
    const [, name = "", value = ""] = line.replaceAll("\u00A0", " ").match(KEY_LINE) ?? [];
    const key = KEYS.find((known) => known === snakeCase(name.toLowerCase()) && !values.has(known));
    if (key) {
      open = [value.trim()].filter(Boolean);
      values.set(key, open);
    } else if (open && /^(?:\s+\S|[-*] )/.test(line)) open.push(line.replace(/^\s*(?:[-*] +)*/, "").trim());
    else {
      open = undefined;
      prose.push(line);
    }
  }
  // The plugin ends every file with this heading, whether or not there are notes.
  return { title, values, body: joinBlocks(prose.join("\n"), sections.replace(/(?:^|\n)## +notes\s*$/i, "")) };
}

/** The first heading, if it is of the first level or opens the file. */
function takeTitle(text: string): { title: string | undefined; rest: string } {
  const spaced = text.replace(/^(\s*#)(?=[^#\s])/, "$1 ");
  const blocks = parseBlocks(spaced);
  const heading = blocks.find((block) => block.type === "heading");
  const title = heading && headingText(spaced, heading);
  const opens = heading === blocks[0] && !/^(?:notes|context|plan|log)$/i.test(title ?? "");
  if (!heading || (heading.depth > 1 && !opens)) return { title: undefined, rest: text };
  return { title, rest: spaced.slice(0, startOf(heading)) + spaced.slice(heading.position?.end.offset) };
}
