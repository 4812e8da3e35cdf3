import { LogbookError } from "./errors.ts";

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** `2026-12-25T10:00:00Z` */
export function utcSeconds(time: number): string {
  return `${new Date(time).toISOString().slice(0, 19)}Z`;
}

/** `2026-12-25T11:00:00`: this machine's wall clock, with no zone. */
export function localSeconds(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * MINUTE).toISOString().slice(0, 19);
}

const AGE_UNITS = [
  ["year", 365 * DAY],
  ["month", 30 * DAY],
  ["day", DAY],
  ["hour", HOUR],
  ["minute", MINUTE],
] as const;

export function describeAge(time: number, now: number = Date.now()): string {
  for (const [unit, length] of AGE_UNITS) {
    const count = Math.floor((now - time) / length);
    if (count >= 1) return `${count} ${unit}${count === 1 ? "" : "s"} ago`;
  }
  return "just now";
}

export const OUT_OF_TIME = "out-of-time";

export function outOfTime(): LogbookError {
  return new LogbookError(OUT_OF_TIME, "The time allowed for this step ran out.", { hint: "Run `logbook status`." });
}

export function isPast(deadline: number | undefined): boolean {
  return deadline !== undefined && Date.now() >= deadline;
}

/** Work that may be cut short calls this between its steps. */
export function checkDeadline(deadline: number | undefined): void {
  if (isPast(deadline)) throw outOfTime();
}

export function sleepSync(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}
