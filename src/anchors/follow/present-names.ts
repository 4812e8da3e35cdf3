// What a note's files, folders and globs are called now.
import fs from "node:fs";
import { join } from "node:path";
import { type DirtyFile, dirtyFiles } from "../../git/history/changes.ts";
import { pathsEverUnder, renamesOutOf } from "../../index/queries/folders.ts";
import { ifPresent } from "../../platform/files.ts";
import { countBy } from "../../platform/lists.ts";
import { globMatcher } from "../../store/paths/globs.ts";
import { renameFollower } from "../renames.ts";
import { type IndexedWorktree, isUnhurried } from "../worktree.ts";
import { WorktreeMemory } from "../worktree-memory.ts";

/** `seq` is the commit at which it had the name that is given. */
export interface PresentNames {
  ofFile(path: string, seq: number): string;
  /** A file or a folder. */
  ofPath(path: string, seq: number): string;
  ofGlob(glob: string, seq: number): string;
  /** Empty in a hook, which cannot afford to ask. */
  dirtyFiles(): readonly DirtyFile[];
}

export function presentNames(worktree: IndexedWorktree): PresentNames {
  const { store, index, checkout, memory = new WorktreeMemory() } = worktree;
  const follow = renameFollower(worktree);
  const stats = new Map<string, fs.Stats | undefined>();
  const statOf = (path: string): fs.Stats | undefined => {
    if (!stats.has(path))
      stats.set(
        path,
        ifPresent(() => fs.lstatSync(join(store.repo.root, path), { throwIfNoEntry: false })),
      );
    return stats.get(path);
  };
  const exists = (path: string): boolean => statOf(path) !== undefined;
  let dirty: readonly DirtyFile[] | undefined;
  const uncommitted = (): readonly DirtyFile[] => {
    dirty ??= isUnhurried(worktree) ? dirtyFiles(store.repo) : [];
    return dirty;
  };
  const remembered = (): readonly DirtyFile[] => {
    memory.dirty ??= uncommitted();
    return memory.dirty;
  };
  const followed = new Map<string, string>();
  const ofFile = (path: string, seq: number): string => {
    const name = followed.get(`${seq} ${path}`) ?? follow(path, seq);
    followed.set(`${seq} ${path}`, name);
    return exists(name) ? name : (remembered().find(({ from }) => from === name)?.path ?? name);
  };
  /** Where most of the files went, once none of them is left. Ignored files may keep the old folder itself there. */
  const ofFolder = (folder: string, seq: number, covers: (path: string) => boolean): string => {
    const renames = memory.renamesOutOf.get(folder) ?? renamesOutOf(index, folder);
    memory.renamesOutOf.set(folder, renames);
    const committed = renames.filter(
      (rename) => checkout.head.has(rename.seq) && (rename.seq >= seq || !exists(folder)),
    );
    const staged = exists(folder)
      ? []
      : remembered().flatMap(({ from }) => (from?.startsWith(`${folder}/`) ? [from] : []));
    const moved = [...committed.map(({ from }) => from), ...staged].filter(covers);
    if (moved.length === 0 || pathsEverUnder(index, folder).some((path) => covers(path) && exists(path))) return folder;
    const homes = moved.flatMap((from) => {
      const [rest, to] = [from.slice(folder.length), ofFile(from, seq)];
      return to.endsWith(rest) && to !== from ? [to.slice(0, -rest.length)] : [];
    });
    const [[home = folder, count = 0] = []] = Object.entries(countBy(homes, (one) => one)).sort(
      ([, a = 0], [, b = 0]) => b - a,
    );
    return 2 * count > moved.length ? home : folder;
  };
  return {
    ofFile,
    ofPath(path, seq) {
      const name = ofFile(path, seq);
      const isFile = name !== path || statOf(path)?.isDirectory() === false;
      return isFile ? name : ofFolder(path, seq, () => true);
    },
    ofGlob(glob, seq) {
      const folder = glob.match(/^([^*?[{\\]*)\//)?.[1];
      return folder ? ofFolder(folder, seq, globMatcher(glob)) + glob.slice(folder.length) : glob;
    },
    dirtyFiles: uncommitted,
  };
}
