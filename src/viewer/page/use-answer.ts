import { useLayoutEffect, useState } from "preact/hooks";
import type { Versions } from "../../api/recall/browse/change-watch.ts";
import type { Answers } from "../routes.ts";
import { COMMAND, versions } from "./live.ts";
import { href, type Params } from "./route.ts";

export interface Failure {
  readonly message: string;
  readonly hint: string;
}

export interface Reply<Answer> {
  readonly answer?: Answer;
  readonly failure?: Failure;
}

const DEPENDS_ON: Partial<Record<keyof Answers, keyof Versions>> = {
  board: "tasks",
  tasks: "tasks",
  task: "tasks",
  sessions: "journal",
  session: "journal",
  use: "journal",
  queue: "queue",
  // These do not wait for the survey.
  commands: "tasks",
  card: "tasks",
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

/** Asks again whenever its data changes. While new `params` are being answered, the last answer stands. */
export function useAnswer<Name extends keyof Answers>(name: Name, params: Params = {}): Reply<Answers[Name]> {
  const address = href(`api/${name}`, params);
  const version = versions.use()[DEPENDS_ON[name] ?? "notes"];
  const [last, setLast] = useState<Reply<Answers[Name]> & { address?: string }>({});
  useLayoutEffect(() => {
    const request = new AbortController();
    void ask<Answers[Name]>(address, request.signal).then((reply) => {
      if (!request.signal.aborted) setLast({ ...reply, address });
    });
    return () => request.abort();
  }, [address, version]);
  const remembered = recent.get(address) as Answers[Name] | undefined;
  return last.address !== address && remembered ? { answer: remembered } : last;
}
