import type { Option } from "commander";
import { type Definition, option } from "../define.ts";

function cloneSettings(): Option[] {
  return [
    option("--remote <name>", "the remote that carries notes (origin)"),
    option("--attribution <level>", "whether your name is published").choices(["none", "pseudonym", "named"]),
    option("--transport <kind>", "push to branches, where the host refuses other refs").choices(["refs", "branches"]),
  ];
}

export const SETUP_COMMANDS: readonly Definition[] = [
  {
    usage: "init",
    summary: "set up this clone; run it again to change a setting",
    options: cloneSettings(),
    load: () => import("../commands/init.ts"),
  },
  {
    usage: "join",
    summary: "set up this clone and fetch the team's notes",
    options: cloneSettings(),
    load: () => import("../commands/join.ts"),
  },
  {
    usage: "install-hook",
    summary: "add git hooks that copy your commits and follow rewrites",
    options: [option("--remove", "take them out")],
    load: () => import("../commands/install-hook.ts"),
  },
  {
    usage: "post-commit",
    summary: "what the git hooks run",
    hidden: true,
    load: () => import("../commands/post-commit.ts"),
  },
  {
    usage: "reconcile",
    summary: "place every note now, and report how that went",
    options: [option("-q, --quiet", "print nothing")],
    load: () => import("../commands/reconcile.ts"),
  },
  { usage: "status", summary: "show what is private, shared and waiting", load: () => import("../commands/status.ts") },
  {
    usage: "doctor",
    summary: "check the set-up, and say how to mend it",
    options: [option("--remote <name>", "check this remote, in place of the pinned one")],
    load: () => import("../commands/doctor.ts"),
  },
];
