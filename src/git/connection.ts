// Runs a git command that talks to a remote, and stops it when it falls silent or we are stopped.
import type { ChildProcess } from "node:child_process";
import { UserError } from "../platform/errors.ts";
import { programToStart } from "../platform/programs.ts";
import type { Progress } from "../platform/progress.ts";
import type { Repository } from "./repository.ts";

export interface Connection {
  readonly remote: string;
  /** Whether a person is there to type a password. */
  readonly interactive: boolean;
  /** How long git may stay silent before it is stopped. */
  readonly silenceSeconds: number;
  readonly progress?: Progress;
}

interface Outcome {
  readonly ok: boolean;
  readonly stdout: string;
  /** What git and the server said, less the progress lines. */
  readonly said: string;
}

const PROGRESS_LINE =
  /^(?:remote: )?(?:Enumerating|Counting|Compressing|Writing|Receiving|Resolving|Unpacking|Delta|Total) /;

const OBJECT_COUNT = /(?:Receiving|Unpacking|Writing) objects: +\d+% \((\d+)\/(\d+)\)/g;

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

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
  const child = process.getBuiltinModule("node:child_process").spawn(programToStart("git"), args, {
    cwd: repo.root,
    env: { ...repo.env, LC_ALL: "C", ...(interactive ? {} : { GIT_TERMINAL_PROMPT: "0", GCM_INTERACTIVE: "never" }) },
    stdio: ["ignore", "pipe", "pipe"],
    detached,
    windowsHide: true,
  });
  return new Promise((resolve, reject) => {
    const heard = { stdout: "", stderr: "" };
    const timer = setTimeout(() => {
      stop(child, detached);
      finish();
      reject(timedOut(connection));
    }, silenceSeconds * 1000);
    // Ctrl-C does not reach another session, where git would wait on for ever.
    const passOn = (signal: NodeJS.Signals): void => {
      stop(child, detached);
      finish();
      process.kill(process.pid, signal);
    };
    const finish = (): void => {
      clearTimeout(timer);
      for (const signal of STOP_SIGNALS) process.off(signal, passOn);
      progress?.(step, 1, 1);
    };
    for (const signal of STOP_SIGNALS) process.on(signal, passOn);
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream].setEncoding("utf8").on("data", (text: string) => {
        heard[stream] += text;
        timer.refresh();
        const [, done, total] = [...text.matchAll(OBJECT_COUNT)].at(-1) ?? [];
        if (total) progress?.(step, Number(done), Number(total));
      });
    }
    child.on("error", reject).on("close", (status) => {
      finish();
      const lines = heard.stderr.split(/[\r\n]+/).map((line) => line.trimEnd());
      const said = lines.filter((line) => line !== "" && !PROGRESS_LINE.test(line)).slice(-20);
      const outcome = { ok: status === 0, stdout: heard.stdout, said: said.join("\n") };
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

function timedOut({ remote, silenceSeconds }: Connection): UserError {
  return new UserError("remote-timeout", `Timed out: ${remote} gave no answer for ${silenceSeconds} seconds.`, {
    hint: "Check the network and sync again, or wait longer with --timeout <seconds>. Nothing was lost.",
  });
}

function needsLogin({ remote }: Connection): UserError {
  return new UserError("needs-login", `${remote} asks for a password, and there is no terminal to ask on.`, {
    hint: "Sync from a terminal, or give git a credential helper (`git help credentials`). Nothing was lost.",
  });
}
