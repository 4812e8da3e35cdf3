// Which folder a call is about.
import { resolve } from "node:path";
import type { Caller } from "../api/caller.ts";
import { isInRepository } from "../api/server-session.ts";
import type { Client } from "./client.ts";

export type Place = Pick<Caller, "cwd" | "isNamed" | "launcher">;

/** An editor may start its servers in the home folder, and name the project only as a root. */
export function needsRoots({ cwd, isNamed }: Place, directory?: unknown): boolean {
  return !directory && !isNamed && !isInRepository(cwd);
}

/** `launch` is where the server was started, and `directory` what the call gave. */
export async function placeOf(client: Client, launch: Place, directory: string | undefined): Promise<Place> {
  const root = needsRoots(launch, directory) ? (await client.folders()).find(isInRepository) : undefined;
  const cwd = root ?? resolve(launch.cwd, directory ?? "");
  return { launcher: launch.launcher, cwd, isNamed: launch.isNamed || cwd !== launch.cwd };
}
