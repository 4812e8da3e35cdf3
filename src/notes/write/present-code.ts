// The code that a note is about, as the work tree has it now.

import type { Condition } from "../../anchors/freshness.ts";
import { makeAnchor } from "../../anchors/new/make-anchor.ts";
import type { Anchor } from "../../store/formats/note.ts";
import { LIMITS } from "../../store/limits.ts";
import { readFromShelf } from "../../store/private-log.ts";
import type { Store } from "../../store/store.ts";
import { currentPolicy } from "../../store/team/current-policy.ts";
import { ownRules } from "../../trust/secrets/own-rules.ts";
import type { NoteWithState } from "../read/state.ts";
import { existsInWorkTree } from "../typed-paths.ts";
import type { NotedPaths } from "./noted-paths.ts";

/** As a writer would type them: `file`, or `file:10-12`. */
export function typedPaths({ paths, lines }: Pick<Condition, "paths" | "lines">): string[] {
  const typed = (joins: boolean): string[] =>
    paths.flatMap((path) => {
      const ranges = lines.filter((range) => range.path === path);
      if (ranges.length === 0) return [path];
      const [first, last] = [Math.min(...ranges.map(({ start }) => start)), Math.max(...ranges.map(({ end }) => end))];
      return joins ? [`${path}:${first}-${last}`] : ranges.map(({ start, end }) => `${path}:${start}-${end}`);
    });
  return typed(typed(false).length > LIMITS.paths).slice(0, LIMITS.paths);
}

/** Those of a note's paths that its writer typed here, or that are out already though this clone may lack their files. */
export function namedPathsOf(store: Store, { note, scope }: NoteWithState): string[] {
  const ours = readFromShelf(store, "private", note.id);
  const absent = scope === "shared" ? note.anchor.paths.filter((path) => !existsInWorkTree(store.repo, path)) : [];
  return [...(typeof ours === "object" ? (ours.named?.paths ?? []) : []), ...absent];
}

/** Watches the named lines, or else the whole files, whatever the current change is. */
export async function watchesNow(store: Store, noted: NotedPaths): Promise<Anchor["watch"]> {
  const scene = { changes: [], dirty: [], isUncommitted: false, isCheckedOut: true };
  return (await makeAnchor(store.repo, scene, noted, ownRules(store, currentPolicy(store)))).watch;
}
