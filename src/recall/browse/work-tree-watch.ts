// Notices edits in the work tree, which change notes' freshness, the tree and the lineage, and move no ref.
import fs from "node:fs";
import { join } from "node:path";
import { dirtyFiles } from "../../git/history/changes.ts";
import type { Repository } from "../../git/repository.ts";
import { globMatcher } from "../../store/paths/globs.ts";
import { foldersAbove } from "../../store/paths/repo-path.ts";
import type { Survey } from "./survey.ts";

/** After each look it pauses this many times as long as the look took. */
const PAUSE_FACTOR = 15;

export class WorkTreeWatch {
  /** How many changes it has seen to any file, and to those that a note covers. */
  readonly #changes = { all: 0, noted: 0 };
  /** Files that are looked at one by one, because git may ignore them. */
  readonly #named = new Map<string, string>();
  #dirty: ReadonlyMap<string, string> | undefined;
  #pausedUntil = 0;

  constructor(
    readonly repo: Repository,
    readonly noted: Pick<Survey, "paths" | "globs">,
  ) {}

  /** Looks at those that are new, so that an edit before the next look counts. */
  takeUp(paths: Iterable<string>): void {
    for (const path of paths) if (!this.#named.has(path)) this.#named.set(path, this.#stateOf(path));
  }

  changes(): { readonly all: number; readonly noted: number } {
    const start = performance.now();
    if (start < this.#pausedUntil) return this.#changes;
    const changed = [...this.#changedByName(), ...this.#changedForGit()];
    if (changed.length > 0) this.#changes.all++;
    if (this.#hasNoted(changed)) this.#changes.noted++;
    this.#pausedUntil = start + (performance.now() - start) * PAUSE_FACTOR;
    return this.#changes;
  }

  *#changedByName(): Generator<string> {
    for (const [path, before] of this.#named) {
      const state = this.#stateOf(path);
      this.#named.set(path, state);
      if (before !== state) yield path;
    }
  }

  /** Only git knows of a new file, and of every file below a folder. */
  #changedForGit(): string[] {
    const now = new Map(dirtyFiles(this.repo).map(({ path }) => [path, this.#stateOf(path)]));
    const before = this.#dirty ?? now;
    this.#dirty = now;
    return [...now.keys(), ...before.keys()].filter((path) => now.get(path) !== before.get(path));
  }

  #hasNoted(files: readonly string[]): boolean {
    const { paths, globs } = this.noted;
    if (files.length === 0) return false;
    return (
      files.some((file) => [file, ...foldersAbove(file), "."].some((path) => paths.has(path))) ||
      [...globs].some((glob) => files.some(globMatcher(glob)))
    );
  }

  #stateOf(path: string): string {
    try {
      const stat = fs.lstatSync(join(this.repo.root, path), { throwIfNoEntry: false });
      return `${stat?.size} ${stat?.mtimeMs}`;
    } catch {
      // A teammate's path may be no valid name here.
      return "";
    }
  }
}
