import fs from "node:fs";
import { sep } from "node:path";
import { ifPresent } from "./files.ts";

/**
 * A text that changes whenever one of these files is written, or a file is added to or renamed in
 * one of these folders. It is undefined while a change is so recent that a second one could still
 * get the same modification time.
 */
export function stampOf(paths: readonly string[]): string | undefined {
  const now = Date.now();
  const parts: string[] = [];
  for (const path of paths) {
    const stat = fs.statSync(path, { throwIfNoEntry: false });
    const clockStep = stat && stat.mtimeMs % 1000 === 0 ? 2000 : 20;
    if (stat && Math.abs(now - stat.mtimeMs) < clockStep) return undefined;
    parts.push(stat ? `${stat.ino}:${stat.size}:${stat.mtimeMs}` : "-");
  }
  return parts.join(" ");
}

/** `folder` and every folder below it. */
export function foldersUnder(folder: string): string[] {
  const entries = ifPresent(() => fs.readdirSync(folder, { withFileTypes: true })) ?? [];
  return [folder, ...entries.flatMap((entry) => (entry.isDirectory() ? foldersUnder(folder + sep + entry.name) : []))];
}
