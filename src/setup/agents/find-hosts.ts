import fs from "node:fs";
import { homedir } from "node:os";
import { agentOfShell } from "../../hosts/agent-shell.ts";
import type { Host } from "../../hosts/host.ts";
import { HOSTS } from "../../hosts/registry.ts";
import { isOnPath } from "../../platform/programs.ts";

/** The agents that this user has: installed, once run, or running this command. */
export function findHosts(env: NodeJS.ProcessEnv): Host[] {
  return HOSTS.filter(
    (host) =>
      host.programs.some((program) => isOnPath(program, env)) ||
      (host.hasBeenRun?.(env, homedir()) ?? fs.existsSync(host.home(env, homedir()))) ||
      host.name === agentOfShell(env),
  );
}
