// Which of the work tree's files a page may show, and their text.
import fs from "node:fs";
import { join } from "node:path";
import type { Repository } from "../../git/repository.ts";
import { trackedFiles } from "../../git/tracked.ts";
import { asLines } from "../../index/history/line-history.ts";
import type { NoteWithState } from "../../notes/read/state.ts";
import { ifPresent } from "../../platform/files.ts";
import { stripInvisible } from "../../platform/invisible.ts";
import { isRepoPath } from "../../store/paths/repo-path.ts";
import { isTrusted } from "../../trust/trust.ts";

export type Unshown = "missing" | "folder" | "link" | "untracked" | "binary" | "large";

export const LARGEST_SHOWN = 1024 * 1024;

/** A file that git does not track is shown only if one of `notes` names it. No link is followed, at any level. */
export function readShownFile(
  repo: Repository,
  path: string,
  notes: readonly NoteWithState[],
): { text: string; unshown?: undefined } | { text?: undefined; unshown: Unshown } {
  const location = join(repo.root, path);
  const stat = isRepoPath(path) && !repo.bare ? ifPresent(() => fs.lstatSync(location)) : undefined;
  if (!stat) return { unshown: "missing" };
  if (stat.isSymbolicLink() || fs.realpathSync(location) !== join(fs.realpathSync(repo.root), path))
    return { unshown: stat.isDirectory() ? "folder" : "link" };
  if (!stat.isFile()) return { unshown: "folder" };
  if (!notes.some((held) => vouchesFor(held, path)) && !trackedFiles(repo, [path]).has(path))
    return { unshown: "untracked" };
  if (stat.size > LARGEST_SHOWN) return { unshown: "large" };
  const bytes = fs.readFileSync(location);
  return bytes.includes(0) ? { unshown: "binary" } : { text: asLines(bytes) };
}

/** A stranger's note, or a record on a checked-out branch, could name `.env`. */
function vouchesFor({ note, trust, record }: NoteWithState, path: string): boolean {
  return isTrusted(trust) && !record && note.provenance !== "inferred" && note.anchor.paths.includes(path);
}

/** Without the characters that would make it read otherwise than it runs. */
export function shownLine(line: string): string {
  return stripInvisible(line).replaceAll("\n", " ");
}

export function linesOf(text: string): string[] {
  return text === "" ? [] : text.replace(/\n$/, "").split("\n");
}
