// The filters of `list` and `query`, as typed.
import { DAY, HOUR } from "../platform/clock.ts";
import { usageError } from "../platform/errors.ts";
import { userIdOf } from "../store/ids.ts";
import type { NoteFilter } from "../store/index/note-queries.ts";
import { parseKind } from "./draft.ts";
import { labelsForPath } from "./find-notes.ts";
import type { Reader } from "./reader.ts";
import { requireRepoPath } from "./typed-paths.ts";

export interface TypedFilter {
  readonly kind?: string;
  readonly author?: string;
  readonly path?: string;
  readonly scope?: string;
  readonly since?: string;
  readonly until?: string;
}

export function parseFilter(reader: Reader, cwd: string, typed: TypedFilter): NoteFilter {
  const given = <Value>(text: string | undefined, parse: (text: string) => Value): Value | undefined =>
    text === undefined ? undefined : parse(text.trim());
  return {
    kind: given(typed.kind, parseKind),
    scope: given(typed.scope, parseScope),
    author: given(typed.author, (text) => parseAuthor(reader, text)),
    labels: given(typed.path, (text) => labelsForPath(reader, requireRepoPath(reader.store.repo, cwd, text))),
    since: given(typed.since, (text) => parseTime(text).start),
    until: given(typed.until, (text) => parseTime(text).end),
  };
}

function parseScope(text: string): NoteFilter["scope"] {
  const scope = text.toLowerCase();
  if (scope === "private" || scope === "shared") return scope;
  if (scope === "all") return undefined;
  throw usageError("bad-scope", `"${text}" is not a scope.`, "Use private, shared or all.");
}

function parseAuthor({ store }: Reader, text: string): string {
  if (/^(?:me|self)$/i.test(text)) return store.config.user ?? text;
  return text.includes("@") ? userIdOf(text) : text;
}

const UNITS: Record<string, number> = { h: HOUR, d: DAY, w: 7 * DAY, mo: 30 * DAY, y: 365 * DAY };
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const DAY_FORMS = [
  /^(?<year>\d{4})[./-](?<month>\d\d?)[./-](?<day>\d\d?)$/,
  /^(?<day>\d\d?)[ .-]+(?<month>[a-z]{3,9})[ ,.-]+(?<year>\d{4})$/,
  /^(?<month>[a-z]{3,9})[ .]+(?<day>\d\d?)[ ,]+(?<year>\d{4})$/,
];

/** The stretch of time that a text names: a whole local day for a date, and otherwise an instant. */
export function parseTime(text: string, now: number = Date.now()): { start: number; end: number } {
  const typed = text.toLowerCase();
  const [, count, unit = ""] =
    typed.match(/^(\d{1,5}) ?(h(?=$|our)|d(?=$|ay)|w(?=$|eek)|mo(?=$|nth)|y(?=$|ear))[a-z]*(?: ago)?$/) ?? [];
  const isoTime = /^\d{4}-\d\d-\d\d[t ]\d\d:\d\d/.test(typed) ? Date.parse(text.toUpperCase()) : Number.NaN;
  const instant = count ? now - Number(count) * (UNITS[unit] ?? 0) : isoTime;
  if (!Number.isNaN(instant)) return { start: instant, end: instant + 1000 };
  const day = parseDay(typed, now);
  if (day) return { start: day.getTime(), end: day.setDate(day.getDate() + 1) };
  const cause = /^\d\d?[./-]\d\d?[./-]\d{2,4}$/.test(typed) ? "could have its day or its month first" : "is not a date";
  throw usageError(
    "bad-date",
    `"${text}" ${cause}.`,
    "Write it as 2026-12-25, 25 Dec 2026, yesterday, or an age such as 7d.",
  );
}

function parseDay(typed: string, now: number): Date | undefined {
  if (typed === "today" || typed === "yesterday") {
    const today = new Date(now);
    return new Date(today.getFullYear(), today.getMonth(), today.getDate() - (typed === "today" ? 0 : 1));
  }
  const { year, month = "", day } = DAY_FORMS.map((form) => typed.match(form)).find(Boolean)?.groups ?? {};
  const monthIndex = /^\d/.test(month) ? Number(month) - 1 : MONTHS.indexOf(month.slice(0, 3));
  const date = new Date(Number(year), monthIndex, Number(day));
  return date.getMonth() === monthIndex ? date : undefined;
}
