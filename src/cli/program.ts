import type { Command } from "commander";
import { description, version } from "../../package.json";
import { addCommand, type Base, globalOptions, nameOf } from "./define.ts";
import { AGENT_COMMANDS } from "./definitions/agents.ts";
import { EXCHANGE_COMMANDS } from "./definitions/exchange.ts";
import { READING_COMMANDS } from "./definitions/reading.ts";
import { SETUP_COMMANDS } from "./definitions/setup.ts";
import { SHARING_COMMANDS } from "./definitions/sharing.ts";
import { TASK_COMMANDS } from "./definitions/tasks.ts";
import { VIEWING_COMMANDS } from "./definitions/viewing.ts";
import { WRITING_COMMANDS } from "./definitions/writing.ts";
import { HELP_LAYOUT, setExamples } from "./help.ts";
import { Parser } from "./parser.ts";
import { isColoured } from "./style.ts";

/** These lead the help, in the order in which a new user needs them. */
const FIRST_STEPS = ["setup", "note", "publish", "sync", "query"];

const GROUPS = {
  "Write notes:": WRITING_COMMANDS,
  "Read notes:": READING_COMMANDS,
  "Share:": SHARING_COMMANDS,
  "Tasks:": TASK_COMMANDS,
  "See:": VIEWING_COMMANDS,
  "Agents:": AGENT_COMMANDS,
  "Connect:": EXCHANGE_COMMANDS,
  "Set up:": SETUP_COMMANDS,
};

const EXAMPLES = [
  "logbook setup",
  'logbook note --summary "Refunds no longer count as revenue" --why "Refund rows had a positive sign"',
  "logbook publish 7f3a9c01 --push",
  "logbook sync",
  "logbook query refunds",
];

export function buildProgram(base: Base): Command {
  const program = new Parser("logbook")
    .description(`${description}.`)
    .version(version, "-V, --version", "print the version")
    // Otherwise a summary that starts with -C would be read as that flag.
    .enablePositionalOptions()
    .helpCommand(false)
    .exitOverride()
    .helpOption("-h, --help", "show this help")
    .configureHelp(HELP_LAYOUT)
    .configureOutput({
      outputError: () => undefined,
      getOutHasColors: () => isColoured(process.stdout),
      getErrHasColors: () => isColoured(process.stderr),
    });
  setExamples(program, EXAMPLES);
  for (const flag of globalOptions()) program.addOption(flag);
  const all = Object.values(GROUPS).flat();
  const first = FIRST_STEPS.flatMap((name) => all.filter((definition) => nameOf(definition) === name));
  for (const definition of first) addCommand(program, "Start here:", definition, base);
  for (const [group, definitions] of Object.entries(GROUPS)) {
    for (const definition of definitions) if (!first.includes(definition)) addCommand(program, group, definition, base);
  }
  return program.commandsGroup("Set up:").helpCommand("help [command]", "show a command's flags and examples");
}
