// A hook call and its answer, in terms that know no host.
import { type FilePart, hunksIn } from "../journal/file-parts.ts";
import type { CommandRun } from "../journal/shell/activity.ts";

export interface Occasion {
  readonly session: string | undefined;
  /** Where the agent is working. Paths in the event are as the host gave them. */
  readonly cwd: string | undefined;
  /** Names this call, where the host does, so that one that arrives twice has its effect once. */
  readonly call?: string | undefined;
  /** A subagent has a context of its own, in its parent's session. */
  readonly subagent?: { readonly id: string; readonly type: string } | undefined;
}

/** A host may give the title when an item is made, and only the id afterwards. */
export interface Todo {
  readonly id?: string | undefined;
  readonly title?: string | undefined;
  readonly status?: string | undefined;
}

type Occurrence =
  | { readonly kind: "start"; readonly source: string }
  | { readonly kind: "compaction" }
  | { readonly kind: "prompt"; readonly prompt: string }
  | { readonly kind: "subagent" }
  | {
      readonly kind: "files";
      readonly read?: readonly string[];
      readonly written?: readonly string[];
      readonly edited?: readonly string[];
      /** A file that has none here was read or written whole. */
      readonly parts?: readonly (FilePart & { readonly file: string })[];
    }
  /** The command has yet to run, and the host lets us deny it. */
  | { readonly kind: "before-command"; readonly command: string }
  | ({ readonly kind: "command" } & CommandRun)
  | { readonly kind: "plan"; readonly markdown: string }
  | { readonly kind: "todos"; readonly todos: readonly Todo[] }
  /** `mayAsk` is false in a scripted run, and when the agent is already answering a stop hook. */
  | { readonly kind: "stop"; readonly mayAsk: boolean }
  | { readonly kind: "end"; readonly reason: string };

/** With `isDeaf` the host would drop any context, so no note may be marked as shown. */
export type Happening = Occurrence & { readonly isDeaf?: boolean };

export type HookEvent = Occasion & Happening;

export interface Reply {
  /** For the model. */
  readonly context?: string | undefined;
  /** For the person, where the host can show it. */
  readonly toUser?: string | undefined;
  /** Asks the agent for one more step before it stops. */
  readonly request?: string | undefined;
  /** Stops a command before it runs, with this as the reason. There is no way to approve one. */
  readonly denial?: string | undefined;
}

export function eventOf(occasion: Occasion, happening: Happening | undefined): HookEvent | undefined {
  return happening && { ...occasion, ...happening };
}

export function fileEvent(
  how: "read" | "written" | "edited",
  file: string | undefined,
  parts: readonly FilePart[] = [],
): Happening | undefined {
  return file ? { kind: "files", [how]: [file], parts: parts.map((part) => ({ ...part, file })) } : undefined;
}

export function beforeCommandEvent(command: string | undefined): Happening | undefined {
  return command ? { kind: "before-command", command } : undefined;
}

export function promptEvent(prompt: string | undefined): Happening | undefined {
  return prompt ? { kind: "prompt", prompt } : undefined;
}

export function planEvent(markdown: string | undefined): Happening | undefined {
  return markdown ? { kind: "plan", markdown } : undefined;
}

export function commandEvent(
  command: string | undefined,
  exit: number | undefined,
  output = "",
): Happening | undefined {
  return command ? { kind: "command", command, exit, output } : undefined;
}

/** The files of a patch in the `*** Begin Patch` form, which several hosts' models write. */
export function patchEvent(patch: string | undefined): Happening {
  const named = (verbs: string): string[] =>
    [...(patch ?? "").matchAll(new RegExp(`^\\*\\*\\* (?:${verbs}): (.+)$`, "gm"))].map(([, file = ""]) => file.trim());
  const parts = (patch ?? "").split(/^\*\*\* (?=\w+ File: )/m).flatMap((section) => {
    const file = section.match(/^Update File: (.+)/)?.[1]?.trim();
    return file ? hunksIn(section).map((hunk) => ({ ...hunk, file })) : [];
  });
  return { kind: "files", written: named("Add File|Move to"), edited: named("Update File|Delete File"), parts };
}

/** The output that Claude Code defined, and Codex and Gemini CLI share. */
export function commonReply(hookEventName: string, { context, toUser, request, denial }: Reply): object {
  if (denial)
    return { hookSpecificOutput: { hookEventName, permissionDecision: "deny", permissionDecisionReason: denial } };
  if (request) return { decision: "block", reason: request };
  return {
    systemMessage: toUser,
    hookSpecificOutput: context ? { hookEventName, additionalContext: context } : undefined,
  };
}
