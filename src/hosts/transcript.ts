// Hosts leave some facts out of their payloads, and only in their transcripts.
import fs from "node:fs";

/** A transcript grows to many megabytes, and what we need is at one end. */
const WINDOW = 512 * 1024;

export function linesAt(end: "start" | "end", path: string | undefined): string[] {
  const stat = path ? fs.statSync(path, { throwIfNoEntry: false }) : undefined;
  if (!path || !stat?.isFile()) return [];
  const bytes = Buffer.allocUnsafe(Math.min(WINDOW, stat.size));
  const file = fs.openSync(path, "r");
  const length = fs.readSync(file, bytes, 0, bytes.length, end === "start" ? 0 : stat.size - bytes.length);
  fs.closeSync(file);
  return bytes.toString("utf8", 0, length).split("\n");
}
