// Everything that a command prints. Results go to stdout, and all else to stderr.
import type { ExitCode, UserError } from "../platform/errors.ts";
import type { Progress } from "../platform/progress.ts";
import { groupDigits } from "../platform/text.ts";
import { type Style, styleFor } from "./style.ts";

/** Quicker work than this shows no progress bar. */
const PROGRESS_AFTER = 400;
const BAR_WIDTH = 24;

export class Output {
  wantsJson = false;
  readonly style: Style = styleFor(process.stdout);
  readonly #errorStyle: Style = styleFor(process.stderr);
  readonly #started = Date.now();
  #showsBar = false;

  get width(): number {
    return process.stdout.isTTY ? process.stdout.columns || 80 : Number.POSITIVE_INFINITY;
  }

  /** A command's one result: `value` under `--json`, and otherwise its lines. */
  result(value: unknown, lines: (style: Style) => readonly string[], exit?: ExitCode): void {
    // JSON.stringify leaves the C1 controls raw, and some terminals obey them.
    const escapeC1 = (control: string): string => `\\u00${control.charCodeAt(0).toString(16)}`;
    if (this.wantsJson)
      this.#write(process.stdout, [JSON.stringify(value, null, 2).replace(/[\u007F-\u009F]/g, escapeC1)]);
    else this.#write(process.stdout, this.style.finish(lines(this.style)));
    if (exit !== undefined) process.exitCode = exit;
  }

  /** What a person reads on the way to the result. Under `--json` it goes to stderr. */
  say(lines: (style: Style) => readonly string[]): void {
    if (this.wantsJson) this.aside(lines);
    else this.#write(process.stdout, this.style.finish(lines(this.style)));
  }

  /** What a person reads where stdout is kept for something else. */
  aside(lines: (style: Style) => readonly string[]): void {
    this.#write(process.stderr, this.#errorStyle.finish(lines(this.#errorStyle)));
  }

  notice(text: string): void {
    this.#write(process.stderr, this.#errorStyle.finish([this.#errorStyle.yellow(text)]));
  }

  /** Under `--json`, `partial` is what the command did achieve. */
  fail({ code, message, hint, exit, candidates }: UserError, partial: object = {}): void {
    if (this.wantsJson) {
      this.result({ ...partial, error: { code, message, hint, candidates } }, () => [], exit);
      return;
    }
    const { red, finish } = this.#errorStyle;
    const listed = (candidates ?? []).map((candidate) => `  ${candidate}`);
    this.#write(process.stderr, finish([`${red("error:")} ${message}`, ...listed, hint]));
    process.exitCode = exit;
  }

  readonly progress: Progress = (step, done, total) => {
    if (!process.stderr.isTTY || Date.now() - this.#started < PROGRESS_AFTER) return;
    const bar = "█".repeat(Math.round((BAR_WIDTH * done) / (total || 1))).padEnd(BAR_WIDTH, "░");
    process.stderr.write(`\r\x1b[K${step} ${bar} ${groupDigits(done)} of ${groupDigits(total)}`);
    this.#showsBar = true;
  };

  #write(stream: NodeJS.WriteStream, lines: readonly string[]): void {
    if (this.#showsBar) process.stderr.write("\r\x1b[K");
    this.#showsBar = false;
    if (lines.length > 0) stream.write(`${lines.join("\n")}\n`);
  }
}
