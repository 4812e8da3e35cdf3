import type { Command } from "commander";
import { description, version } from "../../package.json";
import { COMMANDS } from "./command-list.ts";
import type { Base } from "./context.ts";
import { addCommands } from "./define.ts";
import { globalOptions } from "./flags.ts";
import { HELP_LAYOUT, setExamples } from "./help.ts";
import { Parser } from "./parser.ts";
import { isColoured } from "./style.ts";

const EXAMPLES = [
  "logbook setup",
  'logbook note --summary "Refunds no longer count as revenue" --why "Refund rows had a positive sign"',
  "logbook review",
  "logbook why models/fct_revenue.sql:12",
  "logbook query refunds",
];

/** With `args`, it may hold only the command that they name. */
export async function buildProgram(base: Base, args: readonly string[] = []): Promise<Command> {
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
  const words = args.filter((word, at) => !["-C", "--json"].includes(word) && args[at - 1] !== "-C");
  if (!["-V", "--version"].includes(words[0] ?? "")) await addCommands(program, COMMANDS, words, base);
  return program.commandsGroup("Set up:").helpCommand("help [command]", "show a command's flags and examples");
}
