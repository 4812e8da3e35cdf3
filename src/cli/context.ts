// The world that a command is handed: a caller for the operations, and the terminal.
import { resolve } from "node:path";
import type { Command } from "commander";
import type { Caller } from "../api/caller.ts";
import { agentOfProcess } from "../api/environment.ts";
import type { Output } from "./output.ts";

export interface Base extends Pick<Caller, "launcher"> {
  readonly out: Output;
  /** The parser with every command. */
  readonly wholeProgram: () => Promise<Command>;
}

export type Context = Base & Caller;

/** `folder` is what -C gave. */
export function contextFor(base: Base, folder: string | undefined): Context {
  const { out } = base;
  return {
    ...base,
    ...agentOfProcess(),
    cwd: resolve(folder ?? "."),
    isNamed: folder !== undefined,
    // In this order, because Node sets stdin up when it is first asked for.
    interactive: Boolean(process.stderr.isTTY && process.stdin.isTTY),
    progress: out.progress,
    notify: ({ message, follows }) => (follows ? out.noticeAfterResult(message) : out.notice(message)),
  };
}
