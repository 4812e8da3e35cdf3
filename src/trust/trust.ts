// Whose notes may reach an agent. Everyone's are searchable.

import type { Audience } from "../index/queries/notes.ts";
import type { HeldNote } from "../index/refresh/choose-copy.ts";
import { userIdFrom } from "../store/formats/ids.ts";
import type { Store } from "../store/store.ts";
import { withAliases } from "../store/team/mailmap.ts";
import type { People } from "../store/team/people.ts";
import type { Policy } from "../store/team/policy.ts";

/** From the most trusted to the least. */
export const TRUST_LEVELS = ["self", "trusted", "committer", "untrusted", "impostor"] as const;
export type TrustLevel = (typeof TRUST_LEVELS)[number];

/**
 * What this clone goes by for one user. `named`: by `logbook trust`. `team`: on the team's list. `mailmap`: the same
 * person as one who is trusted.
 */
export type Ground = "named" | "team" | "author" | "co-author" | "mailmap" | "blocked";

type Speaker = Pick<HeldNote, "user" | "own" | "verdict">;

export interface Trust {
  readonly knowsKeys: boolean;
  levelOf(note: Speaker): TrustLevel;
  /** For the author of a commit, which has no note's signature to go by. */
  levelOfUser(user: string): TrustLevel;
  groundOf(user: string): Ground | undefined;
  /** Whoever wrote some commits may explain them, from a fork too, though that earns them no trust anywhere else. */
  mayExplain(note: Speaker, authors: readonly string[]): boolean;
  /** Whose notes may be injected: those who are trusted, as far as the policy allows. */
  readonly audience: Audience;
}

interface Evidence {
  /** The authors of the default branch's commits. */
  readonly committers: readonly string[];
  readonly people: People;
  /** False while the default branch is unknown. Any ref may then be an impostor's, so none is believed. */
  readonly knowsKeys: boolean;
}

export function trustIn({ config }: Store, policy: Policy, evidence: Evidence): Trust {
  const {
    committers,
    knowsKeys,
    people: { listed, aliases, coAuthors },
  } = evidence;
  const standings = new Map<string, { level: TrustLevel; ground: Ground }>();
  // Each outranks those before it.
  const grant = (level: TrustLevel, ...grounds: readonly (readonly [Ground, readonly string[]])[]): void => {
    const all = grounds.flatMap(([, users]) => users);
    for (const user of withAliases(aliases, all))
      standings.set(user, { level, ground: level === "untrusted" ? "blocked" : "mailmap" });
    for (const [ground, users] of grounds) for (const user of users) standings.set(user, { level, ground });
  };
  if (knowsKeys && config.trust_committers) grant("committer", ["co-author", coAuthors], ["author", committers]);
  if (knowsKeys) grant("trusted", ["team", listed], ["named", config.trusted.map(userIdFrom)]);
  grant("untrusted", ["blocked", config.blocked.map(userIdFrom)]);

  const verdicts = policy.require_signatures ? (["verified"] as const) : (["verified", "unverified"] as const);
  const levelOfUser = (user: string): TrustLevel => standings.get(user)?.level ?? "untrusted";
  const groundOf = (user: string): Ground | undefined => standings.get(user)?.ground;
  function levelOf({ user, own, verdict }: Speaker): TrustLevel {
    if (own) return "self";
    if (verdict === "impostor") return "impostor";
    return verdicts.some((one) => one === verdict) ? levelOfUser(user) : "untrusted";
  }
  function mayExplain(note: Speaker, authors: readonly string[]): boolean {
    if (isTrusted(levelOf(note))) return true;
    const isGenuine = policy.require_signatures ? note.verdict === "verified" : note.verdict !== "impostor";
    const isHeard = knowsKeys && config.trust_committers && groundOf(note.user) !== "blocked";
    return isGenuine && isHeard && withAliases(aliases, authors).has(note.user);
  }
  const users =
    policy.inject_from === "self" ? [] : [...standings.keys()].filter((user) => groundOf(user) !== "blocked");
  return { knowsKeys, levelOf, levelOfUser, groundOf, mayExplain, audience: { users, verdicts } };
}

export function isTrusted(level: TrustLevel): boolean {
  return level !== "untrusted" && level !== "impostor";
}
