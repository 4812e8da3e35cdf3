// Dates as people and other tools write them.
import { parseTime } from "../notes/filters.ts";
import { MINUTE } from "../platform/clock.ts";
import { unreadable } from "./problems.ts";

const DAY = String.raw`\d{4}[./-]\d\d?[./-]\d\d?|\d\d?[./-]\d\d?[./-]\d{4}|\d\d?(?:st|nd|rd|th)?[ .-]+[a-z]{3,9}[ ,.-]+\d{4}|[a-z]{3,9}[ .]+\d\d?(?:st|nd|rd|th)?[ ,]+\d{4}`;
const CLOCK = String.raw`(?:T|,? +)(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d(?:\.\d+)?))?(?: ?(?<half>[ap])m\b)?(?: ?(?<zone>Z\b|UTC\b|[+-]\d\d:?\d\d))?`;
const LEADING_DATE = new RegExp(
  String.raw`^[[(]?(?<day>${DAY})(?!\d)(?:${CLOCK})?[\])]?(?:\s*[—–:|]|\s+-+(?=\s)|$|(?=\s))\s*`,
  "i",
);

/** The date that starts a text, if one does, and what follows it. It throws if the date is ambiguous or impossible. */
export function splitDate(text: string): { at: number | undefined; rest: string } {
  const match = text.match(LEADING_DATE);
  if (!match) return { at: undefined, rest: text };
  const { day = "", hour = "0", minute = "0", second = "0", half, zone } = match.groups ?? {};
  const date = new Date(parseTime(yearFirst(day.replace(/(?<=\d)(?:st|nd|rd|th)/i, ""))).start);
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hour);
  const clock = [hours, Number(minute), 0, Math.round(Number(second) * 1000)] as const;
  const at = zone
    ? Date.UTC(date.getFullYear(), date.getMonth(), date.getDate(), ...clock) - offsetOf(zone)
    : date.setHours(...clock);
  if (at < 0 || date.getFullYear() > 2500) throw unreadable(`"${day}" is not between 1970 and 2500.`);
  return { at, rest: text.slice(match[0].length) };
}

export function readDate(text: string): number {
  const { at } = splitDate(text.trim());
  if (at === undefined) throw unreadable(`"${text.slice(0, 40)}" is not a date.`, "Write it as 2026-12-25.");
  return at;
}

/** `16/04/2026` and `04/16/2026` can each mean only one day. `03/04/2026` is left as it is, and refused. */
function yearFirst(day: string): string {
  const [, first = 0, second = 0, year] = day.match(/^(\d\d?)[./-](\d\d?)[./-](\d{4})$/)?.map(Number) ?? [];
  if (year === undefined || (first <= 12 && second <= 12 && first !== second)) return day;
  return `${year}-${Math.min(first, second)}-${Math.max(first, second)}`;
}

function offsetOf(zone: string): number {
  const [, sign = "+", hours = "0", minutes = "0"] = zone.match(/([+-])(\d\d):?(\d\d)/) ?? [];
  return Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * MINUTE;
}
