// The shape that every agent host's adapter has.
import type { HookEvent, Reply } from "./events.ts";
import type { Launch, Part, Places } from "./wiring.ts";

export interface Host {
  readonly name: string;
  readonly title: string;
  /** The programs and other names by which people know it. */
  readonly programs: readonly string[];
  /** Its user-level folder. */
  home(env: NodeJS.ProcessEnv, userHome: string): string;
  /** For a host of which that folder is no sure sign. */
  hasBeenRun?(env: NodeJS.ProcessEnv, userHome: string): boolean;
  parts(launch: Launch, options: WiringOptions): readonly Part[];
  /** The folders that it reads skills from. */
  readonly skills: Places;
  /** What its user must still do after `setup`. */
  readonly leftToDo: string;
  /** Set where the adapter was written from documents, and never run against the client. */
  readonly isUntested?: boolean;
  /** It takes no context after a tool call, and does before its next request to the model. */
  readonly hearsLater?: boolean;
  /** Its hooks are in another host's file. */
  readonly sharesHooks?: boolean;
  /** Whether this host sent a payload to a hook that was installed for another. */
  borrowsHooks?(payload: Readonly<Record<string, unknown>>, installedFor: Host): boolean;
  /** Undefined for an event that needs nothing of us. */
  readEvent(event: string, payload: unknown, env: NodeJS.ProcessEnv): HookEvent | undefined;
  /** What the hook prints, as JSON. */
  reply(event: string, reply: Reply, payload?: unknown): object;
}

export interface WiringOptions {
  readonly env: NodeJS.ProcessEnv;
  /** Also inject before an edit, where the host has such an event. */
  readonly beforeEdits: boolean;
}
