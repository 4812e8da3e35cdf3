// One task of the Markdown backlog. People edit these by hand, so any line may be absent, and none is dropped.

import { snakeCase } from "../../platform/text.ts";
import { headingText, parseBlocks, startOf } from "../../tasks/markdown/blocks.ts";
import { joinBlocks } from "../../tasks/markdown/join-blocks.ts";
import { readDate, splitDate } from "../dates.ts";
import type { ImportedTask } from "../imported.ts";
import { type Problems, unreadable } from "../problems.ts";
import { FOLDERS, isStateFolder, type StateFolder } from "./layout.ts";

export interface TaskFile {
  readonly where: string;
  /** Less its folder and `.md`. */
  readonly name: string;
  readonly folder: StateFolder | undefined;
  readonly text: string;
  /** When it was last saved. */
  readonly modified: number;
}

const PRIORITIES = new Map([
  ...["high", "highest", "urgent", "critical"].map((word) => [word, 1] as const),
  ...["medium", "med", "normal"].map((word) => [word, 3] as const),
  ...["low", "lowest"].map((word) => [word, 5] as const),
]);

export function parseTaskFile({ where, name, folder, text, modified }: TaskFile, problems: Problems): ImportedTask {
  if (text.trim() === "") throw unreadable("It is empty.", "Give it a title, or delete it.");
  if (text.includes("\0")) throw unreadable("It is not UTF-8 text.", "Save it as UTF-8 and try again.");
  const { title, values, body } = splitTaskText(text);
  const kept: string[] = [];
  /** A line that cannot be understood stays in the body. */
  const read = <Value>(key: Key, parse: (value: string) => Value): Value | undefined => {
    const value = values.get(key)?.join(" ") ?? "";
    if (value === "") return undefined;
    const parsed = problems.tolerate(where, `Its "${key}" line was kept in the body.`, () => parse(value));
    if (parsed === undefined) kept.push(`${key}: ${value}`);
    return parsed;
  };
  const [, day, slug = name] = name.match(/^(\d{4}-\d\d-\d\d)[_ -]+(.+)$/) ?? [];
  const dayOfName = (): number | undefined =>
    day === undefined ? day : problems.tolerate(where, "The file's own time was taken.", () => readDate(day));
  const created = read("created", readDate) ?? dayOfName() ?? modified;
  const blocked = values.get("blocked")?.join(" ") ?? "";
  const since = /^(?:no|none|false|n\/a|-)?$/i.test(blocked)
    ? undefined
    : (read("blocked", splitDate) ?? { rest: blocked, at: undefined });
  const priority = read("priority", parsePriority);
  const listed = (key: Key): string[] =>
    (values.get(key) ?? []).flatMap((value) => value.split(/[\s,;[\]"]+/)).filter(Boolean);
  return {
    key: `backlog:${name.toLowerCase().normalize("NFC")}`,
    where,
    slug,
    title: title || slug.charAt(0).toUpperCase() + slug.slice(1).replace(/[-_]+/g, " "),
    body: joinBlocks(kept.join("\n"), body),
    status: FOLDERS[folder ?? folderOfStatus(values.get("status")?.[0] ?? "")],
    priority,
    tags: listed("tags")
      .flatMap((tag) => tag.split(/(?=#\w)/))
      .filter((tag) => !/^(?:none|-|—)$/i.test(tag)),
    source: values.get("source")?.join("; ") ?? "",
    created,
    block: since && { at: since.at ?? created, reason: since.rest || "blocked" },
    parent: listed("parent")[0],
    blockedBy: listed("blocked_by"),
    links: (values.get("links") ?? []).map((line) => {
      const [url = "", ...label] = line.split(" — ");
      return { at: created, url, label: label.join(" — ") };
    }),
    decisions: [],
    activity: [],
  };
}

/** `task export` writes `high (2)` for a priority that has no word of its own. */
function parsePriority(text: string): number {
  const [word = ""] = text.toLowerCase().match(/[a-z]+/) ?? [];
  const priority = Number(text.match(/(?:^p?|\()([1-5])(?:\)|$)/i)?.[1]) || PRIORITIES.get(word);
  if (priority) return priority;
  throw unreadable(`"${text.slice(0, 40)}" is not high, medium, low or 1 to 5.`);
}

/** For a file that lies in no state's folder. */
function folderOfStatus(text: string): StateFolder {
  const status = snakeCase(text.toLowerCase());
  const folder = Object.entries(FOLDERS).find((names) => names.some((name) => name === status))?.[0] ?? "";
  return isStateFolder(folder) ? folder : "queued";
}

/** The plugin's own, and the three that `task export` adds. */
const KEYS = ["created", "status", "blocked", "tags", "source", "priority", "parent", "blocked_by", "links"] as const;
type Key = (typeof KEYS)[number];

interface TaskText {
  readonly title: string | undefined;
  /** A key's own value, and then each item listed under it. */
  readonly values: ReadonlyMap<Key, readonly string[]>;
  readonly body: string;
}

const KEY_LINE = /^\s*(?:[-*] +)?[*_]{0,2}([a-z][a-z _-]{2,10}?)[*_]{0,2}\s*[:：][*_]{0,2}(.*)$/i;

/** Into its title, its `Key: value` lines and its body. */
function splitTaskText(file: string): TaskText {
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
