// The shape that every agent host's adapter has.
import type { Moment } from "../recall/inject.ts";

/** A hook call, in our terms. */
export interface HookEvent extends Moment {
  /** Where the agent is working. `files` are as the host gave them. */
  readonly cwd: string | undefined;
  /** The agent has lost what it was shown so far. */
  readonly forgets: boolean;
}

export interface HookWiring {
  readonly event: string;
  readonly matcher?: string;
  /** Installed only when asked for. */
  readonly optional?: boolean;
}

export interface Host {
  readonly name: string;
  readonly title: string;
  /** The settings file that our hooks go in, relative to the top of the work tree. */
  readonly settingsFile: string;
  readonly hooks: readonly HookWiring[];
  /** Undefined for an event that needs no answer. */
  readEvent(event: string, payload: unknown): HookEvent | undefined;
  /** What the hook prints to put `digest` in the agent's context. */
  reply(event: string, digest: string): string;
}
