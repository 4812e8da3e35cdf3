// One hook call, in one clone that is set up.

import fs from "node:fs";
import { relative } from "node:path";
import type { Repository } from "../../git/repository.ts";
import { offline } from "../../git/repository.ts";
import type { HookEvent } from "../../hosts/events.ts";
import { stripInvisible } from "../../platform/invisible.ts";
import { oneLine, shellWord } from "../../platform/text.ts";
import { openStore, type Store, writerOf } from "../../store/store.ts";

export interface Call {
  /** The path of bin/logbook.js. */
  readonly launcher: string;
  readonly host: string;
  readonly event: HookEvent;
  /** Where the agent is working. */
  readonly folder: string;
  /** Where the session began, if the host says. */
  readonly started?: string | undefined;
}

export interface CallInClone extends Call {
  readonly store: Store;
  readonly session: string | undefined;
  /** Whose context the notes go into: the session's, or one of its subagents'. */
  readonly recipient: string | undefined;
}

/** Undefined outside a repository and in one without `init`, where nothing may be created. */
export function inClone(call: Call, repo: Repository | undefined): CallInClone | undefined {
  const store = repo && openStore(repo);
  if (!store || !writerOf(store)) return undefined;
  const { session, subagent } = call.event;
  return { ...call, store, session, recipient: session && subagent ? `${session}-${subagent.id}` : session };
}

/** The way to a clone, as one word for a shell. Undefined if `folder` lies in it. */
export function wayTo({ root }: Repository, folder: string): string | undefined {
  const way = relative(fs.realpathSync.native(folder), root);
  if (/^(?:\.\.(?:[\\/]|$))*$/.test(way)) return undefined;
  return shellWord(oneLine(stripInvisible(way)).replace(/[<>`]/g, "?"));
}

/** Says which clone `text` is about, unless the agent is in it: its paths and ids mean nothing elsewhere. */
export function fromClone({ folder }: Call, repo: Repository, text: string): string {
  const way = text && wayTo(repo, folder);
  return way ? `From the clone in ${way} (run logbook there, or with -C ${way}):\n${text}` : text;
}

const MOST_PATIENCE = 10;

/** The end of so many milliseconds, or of as many times that as the user allows on a slow machine. */
export function deadlineIn(milliseconds: number, from: number = Date.now()): number {
  const patience = Math.max(1, Math.min(Number(process.env.LOGBOOK_HOOK_PATIENCE) || 1, MOST_PATIENCE));
  return from + Math.round(milliseconds * patience);
}

/** The store, with so many milliseconds for git and no way to the network. */
export function hurried(store: Store, milliseconds: number, from?: number): Store {
  return { ...store, repo: { ...offline(store.repo), deadline: deadlineIn(milliseconds, from) } };
}
