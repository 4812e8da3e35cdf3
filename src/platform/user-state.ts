import { join } from "node:path";

/** For what Logbook must remember about this user, apart from any clone. */
export function userStateFolder(): string {
  const state = process.env.XDG_STATE_HOME || join(process.getBuiltinModule("node:os").homedir(), ".local", "state");
  return join(state, "logbook");
}
