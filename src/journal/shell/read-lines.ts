// Which lines a shell command printed of the files that it read.
import { type LineWindow, linesBetween, linesFrom } from "../file-parts.ts";
import type { Step } from "./steps.ts";

const HEAD_LINES = 10;

/** Empty for the whole file. In `nl -ba a.py | sed -n '10,40p'` the next step does the choosing. */
export function linesRead(step: Step, next: Step | undefined): LineWindow[] {
  const own = linesChosenBy(step.words);
  const [only] = own;
  const piped = step.next === "|" && next ? linesChosenBy(next.words) : [];
  if (!only || own.length > 1 || piped.length === 0) return only ? own : piped;
  const shift = only.start - 1;
  return piped.map(({ start, end }) => ({ start: start + shift, end: Math.min(only.end, end + shift) }));
}

function linesChosenBy([program, ...args]: readonly string[]): LineWindow[] {
  const line = ` ${args.join(" ")} `;
  const numberIn = (text: string | undefined): number | undefined => (text ? Number(text) : undefined);
  switch (program) {
    case "sed":
      if (!/ (?:-[a-zE]*n[a-zE]*|--quiet|--silent) /.test(line)) return [];
      return [...line.matchAll(/(?<=[ ;])(\d+)(?: ?, ?(\+?)(\d+|\$))? ?p(?=[ ;])/g)].flatMap(
        ([, first, plus, last = first]) =>
          linesBetween(Number(first), last === "$" ? undefined : Number(last) + (plus ? Number(first) : 0)),
      );
    case "head":
      if (/ -c| --bytes| -n ?-/.test(line)) return [];
      return linesFrom(1, numberIn(line.match(/ (?:-n ?|--lines[= ]|-)(\d+) /)?.[1]) ?? HEAD_LINES);
    case "tail":
      return linesBetween(numberIn(line.match(/ (?:-n ?|--lines[= ])\+(\d+) /)?.[1]), undefined);
    case "bat": {
      const [, first, last] = line.match(/ (?:-r|--line-range)[= ](\d*):(\d*) /) ?? [];
      return linesBetween(numberIn(first), numberIn(last));
    }
    default:
      return [];
  }
}
