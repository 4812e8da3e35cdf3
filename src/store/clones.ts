// Finds the clones that are set up, from the file system alone.
import fs from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { locateRepository, type Repository } from "../git/repository.ts";
import { readOwnText } from "../platform/files.ts";
import { configPath } from "./settings/config.ts";
import { storeDir } from "./store.ts";

/** `uninstall` leaves it where user-level hooks stay for another clone's sake, so that they pass this one by. */
export function uninstalledMark(dir: string): string {
  return join(dir, "uninstalled");
}

function isSetUp(repo: Repository): boolean {
  return fs.existsSync(configPath(storeDir(repo))) && !fs.existsSync(uninstalledMark(storeDir(repo)));
}

/** The one that `folder` lies in. A submodule that is not set up itself counts as part of its superproject. */
export function locateClone(folder: string): Repository | undefined {
  return cloneOf(locateRepository(folder));
}

/** The file may have been deleted with its folder. If it lies in no repository, a link may lead to it from `cwd`'s. */
export function cloneOfFile(file: string, cwd: string): Repository | undefined {
  let folder = dirname(file);
  while (!fs.existsSync(folder) && dirname(folder) !== folder) folder = dirname(folder);
  return cloneOf(locateRepository(folder) ?? locateRepository(cwd));
}

function cloneOf(repo: Repository | undefined): Repository | undefined {
  if (!repo || isSetUp(repo)) return repo;
  const above = dirname(repo.root) === repo.root ? undefined : locateRepository(dirname(repo.root));
  return above && hasSubmodule(above, repo) ? cloneOf(above) : undefined;
}

function hasSubmodule({ root }: Repository, inner: Repository): boolean {
  const path = relative(root, inner.root).split(sep).join("/");
  const paths = readOwnText(join(root, ".gitmodules")).matchAll(/^\s*path\s*=\s*"?(.+?)\/?"?\s*$/gim);
  return [...paths].some(([, listed]) => listed === path);
}

/** A session may start in a home folder, so the search is bounded. */
const SEARCH = { levels: 2, folders: 300 };

/** The nearest come first. */
export function clonesBelow(top: string): Repository[] {
  const clones: Repository[] = [];
  let [folders, left] = [[top], SEARCH.folders];
  for (let level = 0; level < SEARCH.levels; level++) {
    const inner = folders.flatMap(foldersIn).slice(0, left);
    left -= inner.length;
    const roots = inner.filter((folder) => fs.existsSync(join(folder, ".git")));
    clones.push(...roots.flatMap((root) => locateRepository(root) ?? []).filter(isSetUp));
    folders = inner.filter((folder) => !roots.includes(folder));
  }
  return clones;
}

/** macOS asks the person before a program looks into these, and Windows' are slow. */
const NEVER_PROJECTS = /^(?:\..*|node_modules|Library|Desktop|Documents|Downloads|Pictures|Movies|Music|AppData)$/;

function foldersIn(folder: string): string[] {
  try {
    return fs
      .readdirSync(folder, { withFileTypes: true })
      .filter((entry) => (entry.isDirectory() || entry.isSymbolicLink()) && !NEVER_PROJECTS.test(entry.name))
      .map(({ name }) => join(folder, name));
  } catch {
    // Such as another user's folder.
    return [];
  }
}
