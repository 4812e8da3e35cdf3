// What the output of a failed command says went wrong, and where.
import { unique } from "../../platform/lists.ts";

const ERROR =
  /error|exception|fail|fatal|panic|denied|refused|invalid|cannot|can't|could not|couldn't|unable|not found|no such|timed? ?out|unexpected|assert|violat|abort|segmentation|deadlock|错误|失败|ошибк/i;

/** For a host that gives no exit status. */
const SURELY_ERROR = /^(?:Traceback \(|panic: |fatal: |(?:\w*Error|\w+Exception|error(?:\[\w+\])?): )/m;

const HOSTS_OWN = /^(?:Exit [Cc]ode:? \d+|Process Group PGID|Wall time|<)/;
const COLOUR = new RegExp(`${String.fromCharCode(27)}\\[[\\d;]*[A-Za-z]`, "g");
const PLACE =
  /File "([^"\n]{1,400})", line (\d+)|(?<![^\s("'[@])(?:file:\/\/)?((?:[A-Za-z]:)?[^\s()"':@]{1,400}\.\w{1,10})(?::|\((?=\d+,\d)|#L| line )(\d+)/g;

const MOST = { characters: 12_000, lines: 8, lineLength: 300, places: 6 };

export function looksFailed(output: string): boolean {
  return SURELY_ERROR.test(ends(output));
}

export function errorLinesIn(output: string): string[] {
  const lines = ends(output)
    .split(/[\r\n]+/)
    .map((line) => line.trim().slice(0, MOST.lineLength))
    .filter((line) => /\S\s+\S/.test(line) && !HOSTS_OWN.test(line));
  // The line after a heading such as "Database Error in model x" has the cause.
  const errors = lines.filter((line, at) => ERROR.test(line) || ERROR.test(lines[at - 1] ?? ""));
  return outermost(unique([...errors, ...lines.slice(-2)]), MOST.lines);
}

/** The files and lines of a stack trace or a compiler's messages, as they are written. */
export function placesIn(text: string): { file: string; line: number }[] {
  const all = [...ends(text).matchAll(PLACE)].map(([, quoted, number, bare, line]) => ({
    file: quoted ?? bare ?? "",
    line: Number(number ?? line),
  }));
  const ours = all.filter(({ file }) => !/node_modules|-packages[\\/]|^internal\//.test(file));
  return outermost([...new Map(ours.map((place) => [`${place.file}:${place.line}`, place])).values()], MOST.places);
}

function ends(output: string): string {
  const half = MOST.characters / 2;
  const kept = output.length > MOST.characters ? `${output.slice(0, half)}\n${output.slice(-half)}` : output;
  return withoutColour(kept).toWellFormed();
}

export function withoutColour(output: string): string {
  return output.replace(COLOUR, "");
}

/** Some languages put the cause first, and others last. */
function outermost<Item>(items: readonly Item[], count: number): Item[] {
  return items.filter((_item, at) => at < count / 2 || at >= items.length - count / 2);
}
