import type { Option } from "commander";
import { type Definition, option, repeatable } from "../define.ts";
import { AGENT_NAMES } from "./agents.ts";

function cloneSettings(): Option[] {
  return [
    option("--remote <name>", "the remote that carries notes (origin)"),
    option("--attribution <level>", "whether your name is published").choices(["none", "pseudonym", "named"]),
    option("--transport <kind>", "push to branches, where the host refuses other refs").choices(["refs", "branches"]),
  ];
}

export const SETUP_COMMANDS: readonly Definition[] = [
  {
    usage: "setup",
    summary: "set up this clone, its git hooks, and every agent that you have",
    options: [
      repeatable("--agent <name...>", `only these agents: ${AGENT_NAMES}`),
      option("-y, --yes", "make the changes without asking, and take both offers"),
      option("--dry-run", "only show what would change"),
      option("--shared", "write the files that the team tracks"),
      option("--auto-fetch", "fetch in the background when an agent session starts"),
      option("--no-auto-fetch", "do not"),
      option("--auto-push", "send what is published along with each `git push`"),
      option("--no-auto-push", "do not"),
      ...cloneSettings(),
    ],
    examples: ["logbook setup", "logbook setup --agent codex gemini --dry-run", "logbook setup --shared --yes"],
    load: () => import("../commands/setup.ts"),
  },
  {
    usage: "uninstall",
    summary: "undo `setup`, and keep the notes",
    options: [option("-y, --yes", "do not ask"), option("--dry-run", "only show what would change")],
    load: () => import("../commands/uninstall.ts"),
  },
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
    usage: "pre-push [remote]",
    summary: "what the pre-push hook runs",
    hidden: true,
    load: () => import("../commands/pre-push.ts"),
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
  {
    usage: "completion [shell]",
    summary: "print tab completion for bash, zsh or fish",
    examples: [
      'eval "$(logbook completion bash)"   # in ~/.bashrc',
      'eval "$(logbook completion zsh)"    # in ~/.zshrc, after compinit',
      "logbook completion fish > ~/.config/fish/completions/logbook.fish",
    ],
    load: () => import("../commands/completion.ts"),
  },
  {
    usage: "completion-names <kind>",
    summary: "the notes or tasks that tab completion offers",
    hidden: true,
    load: () => import("../commands/completion-names.ts"),
  },
];
