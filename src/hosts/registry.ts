import { usageError } from "../platform/errors.ts";
import { claudeCode } from "./claude-code.ts";
import type { Host } from "./host.ts";

export const HOSTS: readonly Host[] = [claudeCode];

export function requireHost(name: string): Host {
  const host = HOSTS.find((candidate) => candidate.name === name.toLowerCase());
  if (host) return host;
  const hint = `Use one of: ${HOSTS.map((known) => known.name).join(", ")}. For others, \`logbook snippet\` prints rules.`;
  throw usageError("unknown-agent", `Logbook has no hooks for the agent "${name}".`, hint);
}
