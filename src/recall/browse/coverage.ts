// How many notes are on each file and folder, and how many of them are stale.
import { posix } from "node:path";
import { knownFiles } from "../../git/history/changes.ts";
import type { Repository } from "../../git/repository.ts";
import { unique } from "../../platform/lists.ts";
import { compareText } from "../../platform/text.ts";
import { globMatcher } from "../../store/paths/globs.ts";
import { foldersAbove } from "../../store/paths/repo-path.ts";
import { sanitiseLine } from "../../trust/sanitise.ts";
import type { Survey } from "./survey.ts";

export interface Tally {
  readonly notes: number;
  readonly stale: number;
}

export interface TreeEntry extends Tally {
  readonly path: string;
  readonly name: string;
  readonly isFolder: boolean;
  /** Notes name it, but the work tree does not have it. */
  readonly isMissing: boolean;
}

/**
 * The keys of the notes that are not superseded, under every name that `nameOf` gives to one of their files. A folder's
 * note is on all that it holds, and a glob's on all that it matches.
 */
export function notesByName(
  survey: Survey,
  files: readonly string[],
  nameOf: (path: string) => string | undefined,
): Map<string, number[]> {
  const named = (path: string): string | never[] => nameOf(path) ?? [];
  const inFolder = new Map<string, string[]>();
  for (const name of new Set(files.flatMap(named)))
    for (const folder of foldersAbove(name)) file(inFolder, folder, name);
  const known = new Map<string, string[]>();
  const namesOf = (path: string): string[] => {
    const matches = survey.globs.has(path) ? files.filter(globMatcher(path)) : [];
    // A glob that has lost its files stands for itself, as a file that is gone does.
    return unique([...(matches.length > 0 ? matches : [path]).flatMap(named), ...(inFolder.get(path) ?? [])]);
  };
  const remembered = (path: string): string[] => {
    const names = known.get(path) ?? namesOf(path);
    known.set(path, names);
    return names;
  };
  const found = new Map<string, number[]>();
  for (const [key, { paths, isSuperseded }] of survey.entries())
    if (!isSuperseded) for (const name of new Set(paths.flatMap(remembered))) file(found, name, key);
  return found;
}

function file<Item>(lists: Map<string, Item[]>, name: string, item: Item): void {
  const list = lists.get(name);
  if (list) list.push(item);
  else lists.set(name, [item]);
}

export function tallyOf(survey: Survey, keys: readonly number[] = []): Tally {
  return { notes: keys.length, stale: keys.filter((key) => survey.get(key)?.isStale).length };
}

/** What lies directly in `folder`, folders first. The top is "". */
export function listFolderOfTree(repo: Repository, survey: Survey, folder: string): TreeEntry[] {
  const prefix = folder === "" ? "" : `${folder}/`;
  const folders = new Set<string>();
  const childOf = (path: string): string | undefined => {
    if (!path.startsWith(prefix) || path === ".") return undefined;
    const slash = path.indexOf("/", prefix.length);
    if (slash < 0) return path;
    folders.add(path.slice(0, slash));
    return path.slice(0, slash);
  };
  const files = knownFiles(repo).map((path) => path.replace(/\/$/, ""));
  const present = new Set(files.flatMap((path) => childOf(path) ?? []));
  const notes = notesByName(survey, files, childOf);
  return unique([...present, ...notes.keys()])
    .map((path) => ({
      path,
      name: present.has(path) ? posix.basename(path) : sanitiseLine(posix.basename(path)),
      isFolder: folders.has(path),
      isMissing: !present.has(path),
      ...tallyOf(survey, notes.get(path)),
    }))
    .sort((a, b) => Number(b.isFolder) - Number(a.isFolder) || compareText(a.name.toLowerCase(), b.name.toLowerCase()));
}
