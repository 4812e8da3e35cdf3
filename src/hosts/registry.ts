import { usageError } from "../platform/errors.ts";
import { isObject } from "../platform/json.ts";
import { antigravity } from "./antigravity.ts";
import { claudeCode } from "./claude-code.ts";
import { codex } from "./codex.ts";
import { copilot } from "./copilot.ts";
import { cursor } from "./cursor.ts";
import { gemini } from "./gemini.ts";
import type { Host } from "./host.ts";
import { opencode } from "./opencode.ts";
import { pi } from "./pi.ts";
import { qwen } from "./qwen.ts";
import { vscode } from "./vscode.ts";

export const HOSTS: readonly Host[] = [
  claudeCode,
  codex,
  gemini,
  copilot,
  opencode,
  cursor,
  vscode,
  antigravity,
  qwen,
  pi,
];

export function requireHost(typed: string): Host {
  const name = typed.trim().toLowerCase().replaceAll(" ", "-").replace(/-cli$/, "").replace("vs-code", "vscode");
  const host = HOSTS.find((candidate) => candidate.name === name || candidate.programs.includes(name));
  if (host) return host;
  const hint = `Use one of: ${HOSTS.map((known) => known.name).join(", ")}. Others can use \`logbook mcp\`, and the rules that \`logbook snippet\` prints.`;
  throw usageError("unknown-agent", `Logbook has no hooks for the agent "${typed}".`, hint);
}

/** Other hosts run Claude Code's hooks and plugins too, and Copilot CLI's, so the payload has the last word on who is calling. */
export function callingHost(installedFor: string, payload: unknown): Host {
  const named = requireHost(installedFor);
  const borrowers = named === claudeCode ? [cursor, vscode, codex, copilot] : named === copilot ? [vscode] : [];
  return (isObject(payload) && borrowers.find((host) => host.borrowsHooks?.(payload, named))) || named;
}
