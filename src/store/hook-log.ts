// A hook must stay silent, so it leaves its last error here for `doctor`.
import fs from "node:fs";
import { join } from "node:path";
import { utcSeconds } from "../platform/clock.ts";
import { errorMessage } from "../platform/errors.ts";
import { readText } from "../platform/files.ts";
import { oneLine } from "../platform/text.ts";

function logPath(dir: string): string {
  return join(dir, "hook-error.log");
}

export function recordHookError(dir: string, hook: string, error: unknown): void {
  fs.writeFileSync(logPath(dir), `${utcSeconds(Date.now())} ${hook}: ${oneLine(errorMessage(error))}\n`);
}

export function lastHookError(dir: string): { time: number; text: string } | undefined {
  const [, time = "", text] = readText(logPath(dir))?.match(/^(\S+) (.*)/) ?? [];
  return text ? { time: Date.parse(time), text } : undefined;
}
