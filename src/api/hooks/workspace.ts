// A session in a folder above several clones.
import fs from "node:fs";
import { dirname, relative, sep } from "node:path";
import type { Repository } from "../../git/repository.ts";
import type { HookEvent, Reply } from "../../hosts/events.ts";
import { streamPath } from "../../journal/streams.ts";
import { resolveTyped } from "../../platform/native-path.ts";
import { matchedPart } from "../../recall/inject/has-subject.ts";
import { startFetchIfDue } from "../../setup/background.ts";
import { clonesBelow, locateClone } from "../../store/clones.ts";
import { recordHookError } from "../../store/hook-log.ts";
import { sessionFolder } from "../../store/sessions.ts";
import { storeDir } from "../../store/store.ts";
import { type Call, fromClone, inClone, wayTo } from "./call.ts";
import { attempt } from "./record.ts";
import { respond } from "./respond.ts";
import { joined } from "./session-start.ts";

/** No further clone is asked once there are so many answers, or after so many milliseconds. */
const ENOUGH = { answers: 3, time: 700 };

const MOST_FETCHES = 8;

interface Visit {
  readonly clone: Repository;
  readonly event: HookEvent;
}

/** `current` is the clone that the agent has gone into, if it has. */
export async function respondInWorkspace(call: Call, top: string, current: Repository | undefined): Promise<Reply> {
  const { event } = call;
  if (event.kind === "plan" || event.kind === "todos") return {};
  const clones = distinct([...(current ? [current] : []), ...clonesBelow(top)]);
  if (event.kind === "start") for (const clone of clones.slice(0, MOST_FETCHES)) fetchIfDue(call, clone);
  const visits =
    event.kind === "prompt"
      ? visitsFor(event, top, clones)
      : clones.filter((clone) => knowsSession(call, clone)).map((clone) => ({ clone, event }));
  const replies: Reply[] = [];
  const stopAt = Date.now() + ENOUGH.time;
  for (const { clone, event } of visits) {
    if (event.kind === "prompt" && (replies.length >= ENOUGH.answers || Date.now() > stopAt)) break;
    // One clone's fault must not cost the notes that another has marked as shown.
    const reply = await respond({ ...call, event, folder: clone.root }).catch((error): Reply => {
      recordHookError(storeDir(clone), call.host, event.kind, error);
      return {};
    });
    const context = fromClone(call, clone, reply.context ?? "");
    // A request that comes back as a prompt is known by its first words.
    const way = reply.request && wayTo(clone, call.folder);
    const request = joined(reply.request, way && `This is about the clone in ${way}: run the command there.`);
    if (context || request || reply.toUser) replies.push({ context, request, toUser: reply.toUser });
  }
  const all = (key: keyof Reply): string => joined(...replies.map((reply) => reply[key]));
  return { context: all("context"), request: all("request"), toUser: all("toUser") || undefined };
}

function distinct(clones: readonly Repository[]): Repository[] {
  // Worktrees of one clone have the same notes.
  return clones.filter((clone, at) => clones.findIndex(({ commonDir }) => commonDir === clone.commonDir) === at);
}

function fetchIfDue(call: Call, clone: Repository): void {
  const here = openIfSound(call, clone);
  if (here) attempt(here, () => startFetchIfDue(here.store, call.launcher));
}

function knowsSession(call: Call, clone: Repository): boolean {
  const { store, session } = openIfSound(call, clone) ?? {};
  return Boolean(store && session && [sessionFolder, streamPath].some((path) => fs.existsSync(path(store, session))));
}

function openIfSound(call: Call, clone: Repository): ReturnType<typeof inClone> {
  try {
    return inClone(call, clone);
  } catch (error) {
    recordHookError(storeDir(clone), call.host, call.event.kind, error);
    return undefined;
  }
}

/** A path in prose, without the line number or the punctuation after it. */
const PATH = /[^\s"'`,;<>|*=@(（「]*[\\/][^\s"'`,;<>|*=:#()，。、」]*/g;

const MOST_PATHS = 60;

/** Clones whose paths the prompt names come first. Each sees its own paths from its top, and none of another's. */
function visitsFor(event: Extract<HookEvent, { kind: "prompt" }>, top: string, below: readonly Repository[]): Visit[] {
  const prompt = matchedPart(event.prompt);
  const tokens = prompt.split(/\s+/).filter((token) => token.length <= 400);
  const named = new Map(
    tokens
      .flatMap((token) => token.match(PATH) ?? [])
      .slice(0, MOST_PATHS)
      .flatMap((typed) => {
        const place = placeOf(resolveTyped(top, typed.replace(/[.!?]+$/, "")));
        return place ? [[typed, place] as const] : [];
      }),
  );
  const promptFor = ({ root }: Repository): string =>
    prompt.replace(/(?<!\S)\S{1,400}(?!\S)/g, (token) =>
      token.replace(PATH, (typed) => {
        const place = named.get(typed);
        return !place ? typed : place.clone.root === root ? place.path : "";
      }),
    );
  const clones = distinct([...[...named.values()].map(({ clone }) => clone), ...below]);
  return clones.map((clone) => ({ clone, event: { ...event, prompt: promptFor(clone) } }));
}

/** The file need not exist, but its folder must. */
function placeOf(typed: string): { clone: Repository; path: string } | undefined {
  const known = [typed, dirname(typed)].find((path) => fs.existsSync(path));
  const clone = known && locateClone(known);
  if (!clone) return undefined;
  const path = relative(clone.root, fs.realpathSync.native(known) + typed.slice(known.length));
  return {
    clone,
    path: path && `./${path.split(sep).join("/")}${known === typed && fs.statSync(known).isDirectory() ? "/" : ""}`,
  };
}
