// Asks the server twice a second whether anything has changed. A stream would do that too, but each tab would hold
// one of the six connections that a browser allows.
import type { Pulse, Versions } from "../../api/recall/browse/change-watch.ts";
import { href } from "./route.ts";
import { type SharedValue, sharedValue } from "./shared-value.ts";

const EVERY = 400;
const WHEN_BUSY = 20;
const WHEN_LOST = 2000;

export const versions = sharedValue<Versions>(JSON.parse(document.documentElement.dataset.versions ?? "{}"));

/** What started the server. Only a review's can write. */
export const IS_REVIEW = document.documentElement.dataset.command === "review";
export const COMMAND = IS_REVIEW ? "`logbook review --open`" : "`logbook serve`";

/** Apart from the versions, so that progress does not draw every list again. */
export const liveness = sharedValue({ isLost: false, seen: 0, total: 0 });

function update<Value>(shared: SharedValue<Value>, value: Value): void {
  if (JSON.stringify(value) !== JSON.stringify(shared.get())) shared.set(value);
}

const awaited = new Set<Promise<unknown>>();

/** The server does one thing at a time, and a pulse has it place notes, so what a view waits for goes first. */
export function beforeNextPulse<Value>(request: Promise<Value>): Promise<Value> {
  awaited.add(request);
  return request.finally(() => awaited.delete(request));
}

export async function keepUpToDate(): Promise<never> {
  for (let wait = EVERY; ; ) {
    await new Promise((wake) => setTimeout(wake, wait));
    await Promise.allSettled(awaited);
    wait = EVERY;
    if (document.hidden) continue;
    const response = await fetch(href("api/pulse")).catch(() => undefined);
    const pulse: Pulse | undefined = response?.ok ? await response.json().catch(() => undefined) : undefined;
    update(liveness, { isLost: !pulse, seen: pulse?.seen ?? 0, total: pulse?.total ?? 0 });
    if (pulse) update(versions, pulse.versions);
    wait = !pulse ? WHEN_LOST : pulse.isBusy ? WHEN_BUSY : EVERY;
  }
}
