// Asks the server twice a second whether anything has changed. A stream would do that too, but each tab would hold
// one of the six connections that a browser allows.
import type { Pulse } from "../lookout.ts";
import { href } from "./route.ts";
import { sharedValue } from "./shared-value.ts";

const EVERY = 400;
const WHEN_LOST = 2000;

export const pulse = sharedValue<Pulse & { isLost?: boolean }>({
  versions: JSON.parse(document.documentElement.dataset.versions ?? "{}"),
  seen: 0,
  total: 0,
  isBusy: false,
});

export async function keepUpToDate(): Promise<never> {
  for (let wait = EVERY; ; ) {
    await new Promise((wake) => setTimeout(wake, wait));
    wait = EVERY;
    if (document.hidden) continue;
    const response = await fetch(href("api/pulse")).catch(() => undefined);
    const fresh: Pulse | undefined = response?.ok ? await response.json().catch(() => undefined) : undefined;
    const next = fresh ?? { ...pulse.get(), isBusy: false, isLost: true };
    if (JSON.stringify(next) !== JSON.stringify(pulse.get())) pulse.set(next);
    wait = !fresh ? WHEN_LOST : fresh.isBusy ? 20 : EVERY;
  }
}
