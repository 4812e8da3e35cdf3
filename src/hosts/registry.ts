import { usageError } from "../platform/errors.ts";
import { isObject } from "../platform/json.ts";
import { claudeCode } from "./claude-code.ts";
import { codex } from "./codex.ts";
import { copilot } from "./copilot.ts";
import { cursor } from "./cursor.ts";
import { gemini } from "./gemini.ts";
import type { Host } from "./host.ts";
import { opencode } from "./opencode.ts";

export const HOSTS: readonly Host[] = [claudeCode, codex, gemini, copilot, opencode, cursor];

export function requireHost(typed: string): Host {
  const name = typed.trim().toLowerCase().replaceAll(" ", "-").replace(/-cli$/, "");
  const host = HOSTS.find((candidate) => candidate.name === name || candidate.programs.includes(name));
  if (host) return host;
  const hint = `Use one of: ${HOSTS.map((known) => known.name).join(", ")}. For others, \`logbook snippet\` prints rules.`;
  throw usageError("unknown-agent", `Logbook has no hooks for the agent "${typed}".`, hint);
}

/** Other hosts run Claude Code's hooks and plugins too, so the payload has the last word on who is calling. */
export function callingHost(installedFor: string, payload: unknown): Host {
  const named = requireHost(installedFor);
  if (named !== claudeCode || !isObject(payload)) return named;
  return [cursor, codex, copilot].find((host) => host.borrowsHooks?.(payload)) ?? named;
}
