// Where a note belongs now. It is derived when the note is read, and never stored in it.
import type { Checkout } from "../store/index/checkout.ts";
import type { HeldNote } from "../store/index/choose-copy.ts";

export type AnchorState = "exact" | "rewritten" | "branch" | "pending" | "orphaned" | "unknown" | "unanchored";

export interface Placement {
  readonly state: AnchorState;
  readonly commit: string | null;
  /** The evidence that leads to `commit`. */
  readonly via: string | null;
  /** How many commits of HEAD's history came after `commit`. */
  readonly behind: number | null;
}

export function unplaced(state: AnchorState): Placement {
  return { state, commit: null, via: null, behind: null };
}

export function placeNotes(checkout: Checkout, notes: readonly HeldNote[]): Placement[] {
  const { graph, head, branches } = checkout;
  graph.preload([...head.tips, ...notes.map(({ note }) => note.anchor.sha)]);
  const headSize = graph.find(head.tips[0] ?? "")?.size ?? 0;
  return notes.map(({ note: { anchor }, pending }) => {
    if (pending) return unplaced("pending");
    if (anchor.sha === "") return unplaced("unanchored");
    const commit = graph.find(anchor.sha);
    if (commit && head.has(commit.seq)) {
      return { state: "exact", commit: commit.oid, via: "commit", behind: headSize - commit.size };
    }
    if (commit && branches.has(commit.seq)) return { state: "branch", commit: commit.oid, via: "commit", behind: null };
    return unplaced(checkout.incomplete ? "unknown" : "orphaned");
  });
}
