// Whose notes may reach an agent. Everyone's are searchable.
import type { Checkout } from "../store/index/checkout.ts";
import type { HeldNote } from "../store/index/choose-copy.ts";
import type { Audience } from "../store/index/note-queries.ts";
import type { Store } from "../store/store.ts";

/** From the most trusted to the least. */
export const TRUST_LEVELS = ["self", "trusted", "committer", "untrusted"] as const;
export type TrustLevel = (typeof TRUST_LEVELS)[number];

export interface Trust {
  levelOf(note: Pick<HeldNote, "user" | "own">): TrustLevel;
  /** The same rule as `mayInject`, in the form that the index can filter by. */
  readonly audience: Audience;
}

export function trustIn({ config }: Store, checkout: Checkout): Trust {
  const levels = new Map<string, TrustLevel>();
  for (const history of config.trust_committers ? [checkout.head, checkout.defaultHistory] : []) {
    for (const [user, commits] of Object.entries(history.authors)) if (commits > 0) levels.set(user, "committer");
  }
  for (const user of config.trusted) levels.set(user.trim().toLowerCase(), "trusted");
  return {
    levelOf: ({ user, own }) => (own ? "self" : (levels.get(user) ?? "untrusted")),
    audience: { users: [...levels.keys()] },
  };
}

export function mayInject(level: TrustLevel): boolean {
  return level !== "untrusted";
}
