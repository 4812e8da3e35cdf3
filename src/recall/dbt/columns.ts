// Which columns a model's SQL uses, which of its own an edit changes, and whether a note names one.
import type { Note } from "../../store/formats/note.ts";
import { withoutComments } from "./calls.ts";

const KEYWORDS = new Set(
  `all and any array as asc between bigint boolean by case cross current current_date current_timestamp date day decimal desc
  distinct double else end except exists false first float following from full group having hour if ilike in inner int integer
  intersect interval is join last lateral left like limit minute month not null nulls numeric on or order outer over partition
  preceding qualify range recursive right row rows select string table text then this time timestamp true unbounded union using
  values varchar week when where window with year`.split(/\s+/),
);

const ENDS_LIST = new Set("from where group having qualify order limit union except intersect".split(" "));

/** Names, and single marks. Comments and quoted texts are left out, and of Jinja all but the names that macros are given. */
function tokensOf(sql: string, { withValues = false } = {}): string[] {
  const code = withoutComments(sql)
    .toLowerCase()
    .replace(/\{%[\s\S]*?(?:%\}|$)|\{\{-?\s*config\s*\([\s\S]*?(?:\}\}|$)/g, " ")
    .replace(/\{\{[\s\S]*?(?:\}\}|$)/g, (tag) =>
      tag.replace(/\b(?:ref|source|var)\s*\([^()]*\)/g, "?").replace(/['"{}]/g, " "),
    );
  const all = code.match(/--.*|\/\*[\s\S]*?(?:\*\/|$)|'[^']*'?|[\w\u00C0-\u04FF$]+|[^\s"`]/g) ?? [];
  return all.filter((token) => !/^(?:--|\/\*)/.test(token) && (withValues || !token.startsWith("'")));
}

function isName(token = ""): boolean {
  return /^[a-z_\u00C0-\u04FF]./.test(token) && !KEYWORDS.has(token);
}

/** Without the names of tables, functions and common table expressions. */
export function columnsUsed(sql: string): Set<string> {
  const tokens = tokensOf(sql);
  const tables = new Set(
    tokens.filter(
      (_token, at) =>
        ["from", "join"].includes(tokens[at - 1] ?? "") ||
        tokens[at + 1] === "." ||
        (tokens[at + 1] === "as" && tokens[at + 2] === "("),
    ),
  );
  return new Set(tokens.filter((token, at) => isName(token) && !tables.has(token) && tokens[at + 1] !== "("));
}

/** The items of every select list, each as its tokens, in the order in which they end. */
function selectedIn(sql: string): string[][] {
  const tokens = tokensOf(sql, { withValues: true });
  const items: string[][] = [];
  /** For each open bracket, where the item that is being read there starts. */
  const starts: (number | undefined)[] = [undefined];
  for (const [at, token] of [...tokens, ")"].entries()) {
    const start = starts.at(-1);
    const endsList = token === ")" || (ENDS_LIST.has(token) && tokens[at - 1] !== "distinct");
    if (start !== undefined && (endsList || token === ",")) items.push(tokens.slice(start, at));
    if (token === "(") starts.push(undefined);
    else if (token === ")") starts.pop();
    else if (endsList) starts.splice(-1, 1, undefined);
    else if (token === "select" || (token === "," && start !== undefined)) starts.splice(-1, 1, at + 1);
  }
  return items;
}

/** The columns that were renamed, dropped or worked out anew, with those that the same file makes from them. */
export function columnsChanged(before: string, after: string): Set<string> {
  const kept = new Map<string, number>();
  for (const item of selectedIn(after)) kept.set(item.join(" "), (kept.get(item.join(" ")) ?? 0) + 1);
  const changed = new Set<string>();
  for (const item of selectedIn(before)) {
    const [left = 0, name = ""] = [kept.get(item.join(" ")), item.at(-1)];
    kept.set(item.join(" "), left - 1);
    if (isName(name) && (left <= 0 || item.some((token) => changed.has(token)))) changed.add(name);
  }
  return changed;
}

/** Prose may put a column's name in the plural. */
export function namesColumn({ topic, body }: Pick<Note, "topic" | "body">, columns: ReadonlySet<string>): boolean {
  const words =
    [topic, ...Object.values(body)]
      .join(" ")
      .toLowerCase()
      .match(/[\w\u00C0-\u04FF$]+/g) ?? [];
  return words.some((word) => columns.has(word) || columns.has(word.replace(/s$/, "")));
}
