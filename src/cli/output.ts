// Everything that a command prints. Results go to stdout, and all else to stderr.
import { EXIT, type ExitCode, errorCode, type LogbookError } from "../platform/errors.ts";
import { stripInvisible } from "../platform/invisible.ts";
import type { Progress } from "../platform/progress.ts";
import { clip, groupDigits } from "../platform/text.ts";
import { type Style, styleFor } from "./style.ts";

/** Quicker or smaller work than this shows no progress bar. */
const PROGRESS_AFTER = 400;
const FEWEST_STEPS = 20;
const PIECE = 16 * 1024;
const BAR_WIDTH = 24;
const ERASE_LINE = "\r\x1b[K";

export class Output {
  wantsJson = false;
  readonly style: Style = styleFor(process.stdout);
  readonly #errorStyle: Style = styleFor(process.stderr);
  readonly #started = Date.now();
  readonly #afterResult: string[] = [];
  #showsProgress = false;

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
    this.flushNotices();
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

  noticeAfterResult(text: string): void {
    this.#afterResult.push(text);
  }

  /** Where a preview stands for the result. */
  flushNotices(): void {
    for (const text of this.#afterResult.splice(0)) this.notice(text);
  }

  /** Under `--json`, `partial` is what the command did achieve. */
  fail({ code, message, hint, exit, candidates }: LogbookError, partial: object = {}): void {
    if (this.wantsJson) {
      this.result({ ...partial, error: { code, message, hint, candidates } }, () => [], exit);
      return;
    }
    const { red, finish } = this.#errorStyle;
    const listed = (candidates ?? []).map((candidate) => `  ${candidate}`);
    this.#write(process.stderr, finish([`${red("error:")} ${message}`, ...listed, hint]));
    process.exitCode = exit;
  }

  readonly progress: Progress = (step, done, total, isNews) => {
    if (isNews) return this.notice(`${step}…`);
    if (!process.stderr.isTTY || process.env.TERM === "dumb") return;
    if (total === 0) this.#showProgress(`${step}…`);
    else if (done >= total || total < FEWEST_STEPS || Date.now() - this.#started < PROGRESS_AFTER) this.clearProgress();
    else {
      const bar = "█".repeat(Math.round((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, "░");
      this.#showProgress(`${step} ${bar} ${groupDigits(done)} of ${groupDigits(total)}`);
    }
  };

  clearProgress(): void {
    if (this.#showsProgress) process.stderr.write(ERASE_LINE);
    this.#showsProgress = false;
  }

  /** One row, or it could not be erased. The cursor goes back, so that a password prompt writes over it. */
  #showProgress(text: string): void {
    process.stderr.write(`${ERASE_LINE}${clip(stripInvisible(text), (process.stderr.columns || 80) - 1)}\r`);
    this.#showsProgress = true;
  }

  #write(stream: NodeJS.WriteStream, lines: readonly string[]): void {
    this.clearProgress();
    // A long list is never copied whole.
    for (let at = 0, piece = ""; at < lines.length; ) {
      piece += `${lines[at++]}\n`;
      if (piece.length < PIECE && at < lines.length) continue;
      stream.write(piece);
      piece = "";
    }
  }
}

/** `| head` closes the pipe early. The command still finishes, so that its work and exit code are whole. */
export function tolerateClosedPipes(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error) => {
      // Windows reports a closed pipe as EOF, and a socket may be reset.
      if (["EPIPE", "EOF", "ECONNRESET"].includes(errorCode(error) ?? "")) return;
      if (stream === process.stdout) process.stderr.write(`error: The output could not be written: ${error.message}\n`);
      process.exit(EXIT.failed);
    });
  }
}
