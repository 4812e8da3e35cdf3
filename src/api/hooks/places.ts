// Which clones a hook call goes to: the one that the agent is in or, for a session that started above several, those.
import fs from "node:fs";
import { sep } from "node:path";
import type { Repository } from "../../git/repository.ts";
import type { Reply } from "../../hosts/events.ts";
import { locateClone } from "../../store/clones.ts";
import type { Call } from "./call.ts";
import { respond } from "./respond.ts";

export async function respondInPlace(call: Call): Promise<Reply> {
  const { kind } = call.event;
  // These name their own folders.
  if (kind === "files" || kind === "command" || kind === "before-command") return respond(call);
  const clone = locateClone(call.folder);
  const top = clone ? workspaceAbove(clone, call.started) : call.folder;
  if (clone && (!top || kind === "plan" || kind === "todos")) return respond({ ...call, folder: clone.root });
  const reply = await (await import("./workspace.ts")).respondInWorkspace(call, top ?? call.folder, clone);
  return !clone && kind === "start" ? { ...reply, ...(await import("./invitation.ts")).inviteToSetUp(call) } : reply;
}

/** Some hosts' hooks follow the agent's `cd`, from the folder above into one of the clones. */
function workspaceAbove({ root }: Repository, started: string | undefined): string | undefined {
  if (!started || !root.startsWith(started + sep) || !fs.existsSync(started)) return undefined;
  return locateClone(started) ? undefined : started;
}
