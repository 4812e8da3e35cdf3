import { commitsTouching } from "../../index/history/changed-paths.ts";
import type { IndexedWorktree } from "../worktree.ts";

export interface Touch {
  readonly seq: number;
  readonly committed: number;
}

/** The commits of HEAD's history after `seq` that change any of the files, oldest first. */
export type Touches = (paths: readonly string[], seq: number) => Touch[];

export function touchFinder({ index, checkout, memory }: IndexedWorktree): Touches {
  const known = memory?.touches ?? new Map<string, { after: number; touches: Touch[] }>();
  const ofFile = (path: string, seq: number): Touch[] => {
    let found = known.get(path);
    if (!found || found.after > seq) {
      // A second question of one file is likely to be followed by many more.
      const after = found ? 0 : seq;
      found = { after, touches: commitsTouching(index, path, after).filter((touch) => checkout.head.has(touch.seq)) };
      known.set(path, found);
    }
    return found.touches.filter((touch) => touch.seq > seq);
  };
  return (paths, seq) => {
    const all = Number.isFinite(seq) ? [...new Set(paths)].flatMap((path) => ofFile(path, seq)) : [];
    return [...new Map(all.map((touch) => [touch.seq, touch])).values()].sort((a, b) => a.seq - b.seq);
  };
}
