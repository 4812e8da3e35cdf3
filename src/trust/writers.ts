// Everyone who has shared something, why each is trusted or not, and whose work only a person's word holds back.
import { sharedNotesByUser } from "../index/queries/health.ts";
import { notesByKey } from "../index/queries/notes.ts";
import { allSources } from "../index/refresh/sources.ts";
import { type Database, parseStored } from "../index/sqlite.ts";
import { plural } from "../platform/text.ts";
import type { Verdict } from "../store/refs/verdict.ts";
import type { WriterTree } from "../store/refs/writer-tree.ts";
import type { Policy } from "../store/team/policy.ts";
import { sanitiseName } from "./sanitise.ts";
import { type Ground, isTrusted, type Trust, type TrustLevel } from "./trust.ts";

/** `outside`: fetched from a remote that is not the team's. `unsigned`: the policy requires signatures. */
export type Why = Ground | "self" | "stranger" | "outside" | "unsigned" | "impostor" | "default-unknown";

/** A user has more than one of these where their refs differ in what can be believed. */
export interface WriterView {
  readonly user: string;
  /** Only if they publish it. */
  readonly name: string | null;
  /** They asked not to be named. */
  readonly anonymous: boolean;
  readonly notes: number;
  readonly has_tasks: boolean;
  readonly trust: TrustLevel;
  readonly why: Why;
  /** What `logbook trust` would let in: so many notes with a reason, and their changes to tasks. */
  readonly held_back?: { readonly notes: number; readonly tasks: boolean };
}

interface Known {
  readonly index: Database;
  readonly trust: Trust;
  readonly policy: Policy;
}

interface Voice {
  readonly user: string;
  readonly own: boolean;
  readonly verdict: Verdict;
}

/** Those with the most notes come first. */
export function listWriters(known: Known): WriterView[] {
  const { index, trust, policy } = known;
  const keyOf = ({ user, own, verdict }: Voice): string => `${user} ${own} ${verdict}`;
  const rows = sharedNotesByUser(index).map((row) => ({ ...row, own: row.own === 1 }));
  const newest = notesByKey(
    index,
    rows.map((row) => row.newest),
  );
  const anonymous = new Set(newest.flatMap(({ key, note }) => (note.anonymous ? key : [])));
  const withTasks = new Map(taskWriters(index).map((voice) => [keyOf(voice), voice]));
  const withNotes = new Map(rows.map((row) => [keyOf(row), row]));
  return [...new Map<string, Voice>([...withNotes, ...withTasks])].map(([key, voice]) => {
    const [row, why, has_tasks] = [withNotes.get(key), whyOf(known, voice), withTasks.has(key)];
    const waiting = policy.inject_from === "self" ? 0 : (row?.reasoned ?? 0);
    return {
      user: voice.user,
      name: sanitiseName(row?.display ?? "") || null,
      anonymous: row !== undefined && anonymous.has(row.newest),
      notes: row?.notes ?? 0,
      has_tasks,
      trust: trust.levelOf(voice),
      why,
      held_back: why === "stranger" && (waiting > 0 || has_tasks) ? { notes: waiting, tasks: has_tasks } : undefined,
    };
  });
}

/** The remote's copy of this clone's own ref is nobody else's. */
function taskWriters(index: Database): Voice[] {
  const sources = allSources(index);
  const own = sources.find(({ origin }) => origin === "own");
  return sources
    .filter(({ tree }) => parseStored<WriterTree>(tree).tasks !== undefined)
    .filter((source) => source === own || source.user !== own?.user || source.device !== own.device)
    .map((source) => ({ user: source.user, own: source === own, verdict: source.verdict }));
}

function whyOf({ trust, policy }: Known, { user, own, verdict }: Voice): Why {
  const ground = trust.groundOf(user);
  if (own) return "self";
  if (verdict === "impostor") return verdict;
  if (ground === "blocked") return ground;
  if (verdict === "outside") return verdict;
  if (!trust.knowsKeys) return "default-unknown";
  return policy.require_signatures && verdict !== "verified" ? "unsigned" : (ground ?? "stranger");
}

/** One who asked not to be named has an id only while a person needs it to decide on them. */
export function describeWriter({ user, name, anonymous, trust }: WriterView): string {
  if (trust !== "self" && anonymous && isTrusted(trust)) return "a teammate";
  return name ? `${name} (${user})` : user;
}

/** For a person, never for their agent. */
export function describeHeldBack(writer: WriterView): string[] {
  if (!writer.held_back) return [];
  const { notes, tasks } = writer.held_back;
  const what = [notes > 0 && plural(notes, "note"), tasks && "task changes"].filter(Boolean).join(" and ");
  const verb = notes === 1 && !tasks ? "is" : "are";
  return [
    `${what} by ${describeWriter(writer)} ${verb} held back, because you do not trust that writer. If you know them: \`logbook trust ${writer.user}\``,
  ];
}
