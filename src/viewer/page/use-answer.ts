import { useLayoutEffect, useState } from "preact/hooks";
import type { Versions } from "../../api/recall/browse/change-watch.ts";
import type { Answers } from "../routes.ts";
import { beforeNextPulse, COMMAND, versions } from "./live.ts";
import { href, type Params } from "./route.ts";

export interface Failure {
  readonly message: string;
  readonly hint: string;
}

export interface Reply<Answer> {
  readonly answer?: Answer;
  readonly failure?: Failure;
}

const DEPENDS_ON: Partial<Record<keyof Answers, keyof Versions | null>> = {
  board: "tasks",
  tasks: "tasks",
  task: "tasks",
  sessions: "journal",
  session: "journal",
  use: "journal",
  queue: "queue",
  // These do not wait for the survey.
  commands: "tasks",
  // A card is asked for again once its queue has been, by that queue's version.
  card: null,
};

export const UNREACHABLE = { message: "The viewer has stopped.", hint: `Run ${COMMAND} and open its new address.` };

/** The latest answers by address, so that going back shows a view at once. */
const recent = new Map<string, unknown>();
const MOST_RECENT = 60;

export async function ask<Answer>(address: string, signal?: AbortSignal): Promise<Reply<Answer>> {
  try {
    const response = await fetch(address, { signal });
    const body = await response.json();
    recent.delete(address);
    if (!response.ok) return { failure: body.error };
    recent.set(address, body);
    for (const old of [...recent.keys()].slice(0, -MOST_RECENT)) recent.delete(old);
    return { answer: body };
  } catch {
    return { answer: recent.get(address) as Answer | undefined, failure: UNREACHABLE };
  }
}

/** Parts of a view that ask the same thing share one request, which is dropped once none of them waits for it. */
const underWay = new Map<string, { reply: Promise<Reply<unknown>>; request: AbortController; waiting: number }>();

function follow<Answer>(address: string, version: string, hear: (reply: Reply<Answer>) => void): () => void {
  const name = `${address} ${version}`;
  const request = new AbortController();
  const shared = underWay.get(name) ?? { reply: beforeNextPulse(ask(address, request.signal)), request, waiting: 0 };
  const forget = (): unknown => underWay.get(name) === shared && underWay.delete(name);
  let isWaiting = true;
  underWay.set(name, shared);
  shared.waiting++;
  void shared.reply.then((reply) => {
    forget();
    if (isWaiting) hear(reply as Reply<Answer>);
  });
  return () => {
    isWaiting = false;
    if (--shared.waiting > 0) return;
    forget();
    shared.request.abort();
  };
}

/** Asks again whenever its data changes. While new `params` are being answered, the last answer stands. */
export function useAnswer<Name extends keyof Answers>(name: Name, params: Params = {}): Reply<Answers[Name]> {
  const address = href(`api/${name}`, params);
  const [all, kind] = [versions.use(), DEPENDS_ON[name]];
  const version = kind === null ? "" : all[kind ?? "notes"];
  const [last, setLast] = useState<Reply<Answers[Name]> & { address?: string }>({});
  useLayoutEffect(
    () => follow<Answers[Name]>(address, version, (reply) => setLast({ ...reply, address })),
    [address, version],
  );
  const remembered = recent.get(address) as Answers[Name] | undefined;
  return last.address !== address && remembered ? { answer: remembered } : last;
}
