import type { JSX } from "preact";
import { describeAge, MINUTE } from "../../../platform/clock.ts";
import { sharedValue } from "../shared-value.ts";

const lastTick = sharedValue(Date.now());
setInterval(() => lastTick.set(Date.now()), MINUTE);

export function fullTime(time: string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

export function Age({ time }: { time: string }): JSX.Element {
  lastTick.use();
  return (
    <time dateTime={time} title={fullTime(time)}>
      {describeAge(Date.parse(time))}
    </time>
  );
}
