// Runs a git command that talks to a remote, and stops it when it falls silent or we are stopped.
import type { ChildProcess } from "node:child_process";
import { LogbookError } from "../../platform/errors.ts";
import { programToStart } from "../../platform/programs.ts";
import type { Progress } from "../../platform/progress.ts";
import type { Repository } from "../repository.ts";
import { traceHooks } from "./hook-trace.ts";

export interface Connection {
  /** What to call it: a remote's name, or an address less any credentials. */
  readonly remote: string;
  /** A URL or a path, where it is no remote of this clone's. */
  readonly address?: string;
  /** Whether a person is there to type a password. */
  readonly interactive: boolean;
  /** It runs in the background, after a push of the user's. */
  readonly isUnattended?: boolean;
  /** How long git may stay silent before it is stopped. */
  readonly silenceSeconds: number;
  readonly progress?: Progress;
}

/** What git is given for the remote. */
export function targetOf({ remote, address }: Connection): string {
  return address ?? remote;
}

interface Outcome {
  readonly ok: boolean;
  readonly stdout: string;
  /** What git and the server said, less the progress lines. */
  readonly said: string;
  /** The hook of this clone that stopped git. */
  readonly failedHook: string | undefined;
}

const PROGRESS_LINE =
  /^(?:remote: )?(?:Enumerating|Counting|Compressing|Writing|Receiving|Resolving|Unpacking|Delta|Total) /;

const OBJECT_COUNT = /(?:Receiving|Unpacking|Writing) objects: +\d+% \((\d+)\/(\d+)\)/g;

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** The time of the user's hooks is not the remote's. This is as long as a sync may hold its lock. */
const LONGEST_HOOK_SECONDS = 600;

/** A quicker hook is not worth a word. */
const NAME_HOOK_AFTER_SECONDS = 2;

export function talk(
  repo: Repository,
  connection: Connection,
  step: string,
  args: readonly string[],
): Promise<Outcome> {
  const { interactive, silenceSeconds, progress } = connection;
  progress?.(step, 0, 0);
  // Without a terminal git gets a session of its own: ssh then cannot prompt, and a time-out stops all of it.
  const detached = !interactive && process.platform !== "win32";
  const trace = traceHooks();
  const child = process.getBuiltinModule("node:child_process").spawn(programToStart("git"), args, {
    cwd: repo.root,
    env: {
      ...repo.env,
      ...trace.env,
      LC_ALL: "C",
      ...(interactive ? {} : { GIT_TERMINAL_PROMPT: "0", GCM_INTERACTIVE: "never" }),
    },
    stdio: ["ignore", "pipe", "pipe"],
    detached,
    windowsHide: true,
  });
  return new Promise((resolve, reject) => {
    const heard = { stdout: "", stderr: "" };
    let [silent, inHook] = [0, 0];
    const timer = setInterval(() => {
      const { running } = trace.read();
      [silent, inHook] = running ? [0, inHook + 1] : [silent + 1, 0];
      if (inHook === NAME_HOOK_AFTER_SECONDS) progress?.(`Waiting for your ${running} hook`, 0, 0, true);
      if (silent <= silenceSeconds && inHook <= Math.max(silenceSeconds, LONGEST_HOOK_SECONDS)) return;
      stop(child, detached);
      finish();
      reject(running ? hookTimedOut(running, inHook - 1) : timedOut(connection));
    }, 1000);
    // Ctrl-C does not reach another session, where git would wait on for ever.
    const passOn = (signal: NodeJS.Signals): void => {
      stop(child, detached);
      finish();
      // A program that uses the library may handle the signal itself, and has heard it already.
      if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
      else
        reject(new LogbookError("interrupted", `${step} was interrupted.`, { hint: "Sync again. Nothing was lost." }));
    };
    const finish = (): void => {
      clearInterval(timer);
      trace.remove();
      for (const signal of STOP_SIGNALS) process.off(signal, passOn);
      progress?.(step, 1, 1);
    };
    for (const signal of STOP_SIGNALS) process.on(signal, passOn);
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream].setEncoding("utf8").on("data", (text: string) => {
        heard[stream] += text;
        silent = 0;
        const [, done, total] = [...text.matchAll(OBJECT_COUNT)].at(-1) ?? [];
        if (total) progress?.(step, Number(done), Number(total));
      });
    }
    child.on("error", reject).on("close", (status) => {
      const failedHook = status === 0 ? undefined : trace.read().failed;
      finish();
      const lines = heard.stderr.split(/[\r\n]+/).map((line) => line.trimEnd());
      const said = lines.filter((line) => line !== "" && !PROGRESS_LINE.test(line)).slice(-20);
      const outcome = { ok: status === 0, stdout: heard.stdout, said: said.join("\n"), failedHook };
      if (!outcome.ok && outcome.said.includes("terminal prompts disabled")) reject(needsLogin(connection));
      else resolve(outcome);
    });
  });
}

function stop(child: ChildProcess, withItsGroup: boolean): void {
  child.stdout?.destroy();
  child.stderr?.destroy();
  try {
    if (withItsGroup && child.pid) process.kill(-child.pid);
    else child.kill();
  } catch {
    // It has just ended by itself.
  }
}

function timedOut({ remote, silenceSeconds }: Connection): LogbookError {
  return new LogbookError("remote-timeout", `Timed out: ${remote} gave no answer for ${silenceSeconds} seconds.`, {
    hint: "Check the network and sync again, or wait longer with --timeout <seconds>. Nothing was lost.",
  });
}

function hookTimedOut(hook: string, seconds: number): LogbookError {
  return new LogbookError("hook-timeout", `Timed out: your ${hook} hook was still running after ${seconds} seconds.`, {
    hint: "Wait longer with --timeout <seconds>. Nothing was lost.",
  });
}

function needsLogin({ remote }: Connection): LogbookError {
  return new LogbookError("needs-login", `${remote} asks for a password, and there is no terminal to ask on.`, {
    hint: "Sync from a terminal, or give git a credential helper (`git help credentials`). Nothing was lost.",
  });
}
