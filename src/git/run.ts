// Starts git and waits for it. Every local git call of the program comes through here.

import { checkDeadline, outOfTime } from "../platform/clock.ts";
import { errorCode, LogbookError } from "../platform/errors.ts";
import { programToStart } from "../platform/programs.ts";
import { gitFailure } from "./failures.ts";

export interface GitPlace {
  /** Where git starts: the top of the work tree, once that is known. */
  readonly root: string;
  readonly env: NodeJS.ProcessEnv;
  /** Past this time git is stopped and the call throws `out-of-time`. */
  readonly deadline?: number;
  /** git never goes to the network for the objects that a partial clone lacks. */
  readonly isOffline?: boolean;
}

export interface GitOptions {
  readonly input?: string | Uint8Array;
  readonly env?: NodeJS.ProcessEnv;
  /** Settings for this call alone, as `name=value`. */
  readonly config?: readonly string[];
  /** At the deadline, what git has printed so far is returned, as a failure. */
  readonly takesPart?: boolean;
}

export interface GitResult {
  readonly ok: boolean;
  readonly stdout: Buffer;
  readonly stderr: string;
}

/** Git's defaults for what a user's config could change in the output that we parse or hash. */
const PINNED_CONFIG = [
  "color.ui=false",
  "core.quotePath=true",
  "diff.indentHeuristic=true",
  "diff.suppressBlankEmpty=false",
  "i18n.logOutputEncoding=UTF-8",
  "log.follow=false",
  "log.showSignature=false",
];

const PINNED_ENV = {
  LC_ALL: "C",
  GIT_LITERAL_PATHSPECS: "1",
  GIT_NO_REPLACE_OBJECTS: "1",
  // `git status` would otherwise lock and rewrite the user's index.
  GIT_OPTIONAL_LOCKS: "0",
};

const OFFLINE_ENV = { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none" };

const LARGEST_OUTPUT = 480 * 1024 * 1024;

export function tryGit(place: GitPlace, args: readonly string[], options: GitOptions = {}): GitResult {
  checkDeadline(place.deadline);
  const settings = [...PINNED_CONFIG, ...(options.config ?? [])].flatMap((setting) => ["-c", setting]);
  // Asked for here, because most hook runs start no process.
  const result = process
    .getBuiltinModule("node:child_process")
    .spawnSync(programToStart("git"), [...settings, ...args], {
      cwd: place.root,
      env: { ...place.env, ...PINNED_ENV, ...(place.isOffline && OFFLINE_ENV), ...options.env },
      input: options.input,
      maxBuffer: LARGEST_OUTPUT,
      timeout: place.deadline === undefined ? undefined : Math.max(1, place.deadline - Date.now()),
      windowsHide: true,
    });
  // EPIPE only says that git left without reading all its input; its status tells the rest.
  const harmless = ["EPIPE", ...(options.takesPart ? ["ETIMEDOUT"] : [])];
  if (result.error && !harmless.includes(errorCode(result.error) ?? "")) throw startFailure(result.error);
  return { ok: result.status === 0, stdout: result.stdout, stderr: result.stderr.toString().trim() };
}

export function gitBytes(place: GitPlace, args: readonly string[], options?: GitOptions): Buffer {
  const result = tryGit(place, args, options);
  if (result.ok) return result.stdout;
  throw gitFailure(args, result.stderr);
}

/** The output, less its last line ending. */
export function git(place: GitPlace, args: readonly string[], options?: GitOptions): string {
  return withoutFinalNewline(gitBytes(place, args, options));
}

/** For questions to which "there is none" is an ordinary answer. */
export function gitOrUndefined(place: GitPlace, args: readonly string[], options?: GitOptions): string | undefined {
  const result = tryGit(place, args, options);
  return result.ok ? withoutFinalNewline(result.stdout) : undefined;
}

export function gitLines(place: GitPlace, args: readonly string[], options?: GitOptions): string[] {
  const output = git(place, args, options);
  return output === "" ? [] : output.split("\n");
}

/** The fields of output that was asked for with `-z`. */
export function gitFields(place: GitPlace, args: readonly string[], options?: GitOptions): string[] {
  return gitBytes(place, args, options).toString().split("\0").slice(0, -1);
}

export function asInput(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}

function startFailure(error: Error): Error {
  if (errorCode(error) === "ETIMEDOUT") return outOfTime();
  if (errorCode(error) !== "ENOENT") return error;
  return new LogbookError("no-git", "The git program was not found.", { hint: "Install git 2.31 or later, on PATH." });
}

function withoutFinalNewline(output: Buffer): string {
  return output.toString().replace(/\n$/, "");
}
