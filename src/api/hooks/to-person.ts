import { requireHost } from "../../hosts/registry.ts";
import type { Call } from "./call.ts";

/** What is said only once must not be spent on a host that shows the person nothing. */
export function reachesPerson({ host }: Call, event: "SessionStart" | "PostToolUse"): boolean {
  const toUser = "a line for the person";
  return JSON.stringify(requireHost(host).reply(event, { toUser })).includes(toUser);
}
