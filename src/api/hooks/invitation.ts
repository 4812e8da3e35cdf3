// Tells a person, once, that their team uses Logbook and that this clone is not set up.
import fs from "node:fs";
import { join } from "node:path";
import { locateRepository, type Repository } from "../../git/repository.ts";
import { trackedFiles } from "../../git/tracked.ts";
import { isUnattended } from "../../hosts/claude-code.ts";
import type { Reply } from "../../hosts/events.ts";
import { HOSTS } from "../../hosts/registry.ts";
import { createOnce, ifWritable, readOwnText } from "../../platform/files.ts";
import { sha256 } from "../../platform/hash.ts";
import { userStateFolder } from "../../platform/user-state.ts";
import { PORTABLE_LAUNCH } from "../../setup/launch.ts";
import { isCloudSession } from "../../setup/throwaway.ts";
import { uninstalledMark } from "../../store/clones.ts";
import { storeDir } from "../../store/store.ts";
import { TEAM_FOLDER } from "../../store/team/team-file-names.ts";
import type { Call } from "./call.ts";
import { reachesPerson } from "./to-person.ts";

const INVITATION =
  "This repository's team shares notes through Logbook. Run `logbook setup` to let them reach your agent.";

export function inviteToSetUp(call: Call): Reply {
  const { folder, event } = call;
  const repo = locateRepository(folder);
  if (
    !repo ||
    fs.existsSync(uninstalledMark(storeDir(repo))) ||
    event.isDeaf ||
    isUnattended(process.env) ||
    isCloudSession(process.env)
  )
    return {};
  // Outside the clone, in which nothing may be created.
  const told = join(userStateFolder(), "invited", sha256(repo.commonDir).slice(0, 16));
  if (fs.existsSync(told) || !hasTeamSettings(repo) || !ifWritable(() => createOnce(told))) return {};
  return reachesPerson(call, "SessionStart")
    ? { toUser: INVITATION }
    : { context: `Tell the user, in one line: ${INVITATION}` };
}

function hasTeamSettings(repo: Repository): boolean {
  const parts = HOSTS.flatMap((host) => host.parts(PORTABLE_LAUNCH, { env: process.env, beforeEdits: false }));
  const hookFiles = parts.flatMap(({ what, places }) => (what === "hooks" ? (places.shared ?? places.local) : []));
  const present = [
    ...(fs.existsSync(join(repo.root, TEAM_FOLDER)) ? [TEAM_FOLDER] : []),
    ...hookFiles.filter((name) => readOwnText(join(repo.root, name)).includes("logbook hook ")),
  ];
  return trackedFiles(repo, present).size > 0;
}
