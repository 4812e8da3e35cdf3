import { Command } from "commander";
import { description, version } from "../../package.json";
import { addCommand, type Base, examplesText, globalOptions } from "./define.ts";
import { AGENT_COMMANDS } from "./definitions/agents.ts";
import { EXCHANGE_COMMANDS } from "./definitions/exchange.ts";
import { READING_COMMANDS } from "./definitions/reading.ts";
import { SETUP_COMMANDS } from "./definitions/setup.ts";
import { SHARING_COMMANDS } from "./definitions/sharing.ts";
import { TASK_COMMANDS } from "./definitions/tasks.ts";
import { VIEWING_COMMANDS } from "./definitions/viewing.ts";
import { WRITING_COMMANDS } from "./definitions/writing.ts";

const GROUPS = {
  "Write:": WRITING_COMMANDS,
  "Read:": READING_COMMANDS,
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
  const program = new Command("logbook")
    .description(`${description}.`)
    .version(version)
    // Otherwise a summary that starts with -C would be read as that flag.
    .enablePositionalOptions()
    .helpCommand(false)
    .exitOverride()
    .configureOutput({ outputError: () => undefined })
    .addHelpText("after", examplesText(EXAMPLES));
  for (const flag of globalOptions()) program.addOption(flag);
  for (const [group, definitions] of Object.entries(GROUPS)) {
    for (const definition of definitions) addCommand(program, group, definition, base);
  }
  return program.commandsGroup("Set up:").helpCommand("help [command]", "show a command's flags and examples");
}
