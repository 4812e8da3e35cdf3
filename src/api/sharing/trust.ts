import { readTeam } from "../../index/refresh/follow-team.ts";
import { type Reader, withReader } from "../../notes/read/reader.ts";
import { usageError } from "../../platform/errors.ts";
import { writeAtomically } from "../../platform/files.ts";
import { unique } from "../../platform/lists.ts";
import { requireWorkTree } from "../../setup/agents/slots.ts";
import { ignoredByOthers } from "../../setup/files/visibility.ts";
import { refuseTrusting } from "../../sharing/agent-limits.ts";
import { userIdFrom } from "../../store/formats/ids.ts";
import { updateConfig } from "../../store/settings/config.ts";
import { openStore, requireWriter, type Store } from "../../store/store.ts";
import { DEFAULT_UNKNOWN_NOTICE } from "../../store/team/default-branch.ts";
import { TEAM_LIST_PATH } from "../../store/team/team-file-names.ts";
import { teamListInWorkTree, userNamedBy, withMember, withoutMember } from "../../store/team/team-list.ts";
import { sanitiseLine } from "../../trust/sanitise.ts";
import type { Ground, TrustLevel } from "../../trust/trust.ts";
import { listWriters, type WriterView } from "../../trust/writers.ts";
import type { Caller } from "../caller.ts";
import { reading, storeOf } from "../open-notes.ts";

export type { WriterView };

export interface TrustOptions {
  readonly remove?: boolean;
  readonly block?: boolean;
  /** Change the team's list in the work tree, in place of this clone's. It counts once it is on the default branch. */
  readonly team?: boolean;
}

export interface Trusted {
  readonly user: string;
  /** As it stands in this clone, afterwards. */
  readonly trust: TrustLevel;
  readonly why: Ground | "stranger";
  readonly blocked: boolean;
  readonly changed: boolean;
  /** With `team`: the file to commit, from the top of the repository. */
  readonly file?: string;
  /** They are trusted, but the team's policy lets only one's own notes reach an agent. */
  readonly policy_forbids?: true;
}

const FROM_OUTSIDE =
  "What was fetched under that id from a remote that is not the team's stays untrusted, since anyone there can claim an id. Share a note with `logbook vouch <id>`, or read that remote with `logbook config set read_from --add <remote>`.";

/** Everyone who has shared something, and why each is trusted or not. */
export async function writers(caller: Caller): Promise<WriterView[]> {
  const { all, faults } = await reading(caller, (reader) => ({
    all: listWriters(reader),
    faults: readTeam(reader.index)?.people.faults ?? [],
  }));
  for (const fault of faults) caller.notify({ code: "bad-team-list", message: sanitiseLine(fault), follows: true });
  return all;
}

/** Lets a writer's notes reach this clone's agents. `block` silences them, and `remove` undoes either. */
export async function trust(caller: Caller, name: string, options: TrustOptions = {}): Promise<Trusted> {
  const user = parseUser(name);
  const store = await storeOf(caller);
  const change = options.team
    ? await changeTeamList(caller, store, user, options)
    : changeOwnLists(caller, store, user, options);
  const { now, isOutside } = await withReader(openStore(store.repo), caller, (reader) => ({
    now: reader.trust,
    isOutside: listWriters(reader).some((one) => one.user === user && one.why === "outside"),
  }));
  if (isOutside && !options.remove) caller.notify({ code: "outside", message: FROM_OUTSIDE, follows: true });
  if (!now.knowsKeys) caller.notify({ code: "default-unknown", message: DEFAULT_UNKNOWN_NOTICE });
  const [level, why] = [now.levelOfUser(user), now.groundOf(user) ?? "stranger"] as const;
  const policy_forbids = (level !== "untrusted" && !now.audience.users.includes(user)) || undefined;
  return { user, trust: level, why, blocked: why === "blocked", ...change, policy_forbids };
}

type Change = Pick<Trusted, "changed" | "file">;

function changeOwnLists({ agent }: Caller, store: Store, user: string, { remove, block }: TrustOptions): Change {
  const wanted = { trusted: !remove && !block, blocked: !remove && block === true };
  const isOn = (list: keyof typeof wanted): boolean => store.config[list].map(userIdFrom).includes(user);
  const loosens = isOn("blocked") ? !wanted.blocked : wanted.trusted && !isOn("trusted");
  if (loosens) refuseTrusting(agent, `logbook trust ${user}${remove ? " --remove" : ""}`);
  requireWriter(store);
  const listed = (users: readonly string[], isWanted: boolean): string[] =>
    isWanted ? unique([...users, user]) : users.filter((other) => userIdFrom(other) !== user);
  const { trusted, blocked } = updateConfig(store.dir, (config) => ({
    trusted: listed(config.trusted, wanted.trusted),
    blocked: listed(config.blocked, wanted.blocked),
  }));
  return { changed: trusted.length !== store.config.trusted.length || blocked.length !== store.config.blocked.length };
}

async function changeTeamList(caller: Caller, store: Store, user: string, options: TrustOptions): Promise<Change> {
  if (options.block)
    throw usageError(
      "bad-usage",
      "The team's list cannot block a writer.",
      `Take them off it with \`logbook trust --team ${user} --remove\`, or block them for yourself without --team.`,
    );
  refuseTrusting(caller.agent, `logbook trust --team ${user}${options.remove ? " --remove" : ""}`);
  requireWorkTree(store.repo);
  const nameOf = (reader: Reader): string | null =>
    listWriters(reader).find((one) => one.user === user && !["impostor", "outside"].includes(one.why))?.name ?? null;
  const name = options.remove ? null : await withReader(store, caller, nameOf);
  const { path, text } = teamListInWorkTree(store.repo);
  const next = options.remove ? text && withoutMember(text, user) : withMember(text, user, name);
  if (next !== undefined && next !== text) writeAtomically(path, next);
  if (ignoredByOthers(store.repo, [TEAM_LIST_PATH]).size > 0)
    caller.notify({ code: "ignored", message: `git ignores ${TEAM_LIST_PATH}. Add it with \`git add --force\`.` });
  return { changed: next !== text, file: TEAM_LIST_PATH };
}

function parseUser(text: string): string {
  const user = userNamedBy(text);
  if (user) return user;
  throw usageError(
    "bad-user",
    `"${text}" is neither a user id nor an e-mail address.`,
    "Give the address they commit with, or the id that `logbook trust` lists.",
  );
}
