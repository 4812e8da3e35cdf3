// A label is an exact term by which notes are found: `path:models/a.sql`, `file:a.sql`, `name:fct_revenue`.
import { posix } from "node:path";
import { unique } from "../platform/lists.ts";
import type { Note } from "../store/formats/note.ts";
import { nameOfFile } from "../store/paths/repo-path.ts";

export type LabelKind =
  "path" | "file" | "name" | "glob" | "commit" | "supersedes" | "upkeep" | "action" | "undoes" | "rule" | "command";

/** Letter case and Unicode form are ignored, as some file systems ignore them. A glob keeps its spelling. */
export function label(kind: LabelKind, value: string): string {
  return `${kind}:${kind === "glob" || kind === "command" ? value : value.normalize("NFC").toLowerCase()}`;
}

/** Of a rule that waits for no command. */
export const SESSION_RULE = label("rule", "session");

export function labelsOf({ kind, body, anchor, supersedes, upkeep }: Note): string[] {
  const corrected = supersedes.map((id) => label("supersedes", id));
  if (upkeep) return [label("upkeep", upkeep.note), label("action", upkeep.action), ...corrected];
  const paths = anchor.paths.filter((path) => !anchor.globs.includes(path));
  const names = anchor.names.length > 0 ? anchor.names : paths.flatMap((path) => nameOfFile(path) ?? []);
  return unique([
    ...paths.flatMap((path) => [label("path", path), label("file", posix.basename(path))]),
    ...anchor.globs.map((glob) => label("glob", glob)),
    ...names.map((name) => label("name", name)),
    ...corrected,
    ...(kind === "rule" ? [body.on_command ? label("command", body.on_command) : SESSION_RULE] : []),
    ...(anchor.sha ? [label("commit", anchor.sha)] : []),
  ]);
}

/** The labels by which a prompt can name a file. */
export function labelsOfFile(path: string): string[] {
  const name = nameOfFile(path);
  return [label("path", path), label("file", posix.basename(path)), ...(name ? [label("name", name)] : [])];
}
