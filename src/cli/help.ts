// How `--help` is laid out.
import { type Command, Help, type HelpConfiguration } from "commander";
import { CODES } from "./style.ts";

const examples = new WeakMap<Command, readonly string[]>();

export function setExamples(command: Command, lines: readonly string[]): void {
  examples.set(command, lines);
}

export function examplesOf(command: Command): readonly string[] {
  return examples.get(command) ?? [];
}

/** Commander takes the colour out again where it is not wanted. */
function painter([on, off]: readonly number[]): (text: string) => string {
  return (text) => `\x1b[${on}m${text}\x1b[${off}m`;
}

export const HELP_LAYOUT: HelpConfiguration = {
  styleTitle: painter(CODES.bold),
  styleSubcommandTerm: painter(CODES.cyan),
  styleOptionTerm: painter(CODES.cyan),
  // Every command has options, so a list of them need not say so.
  subcommandTerm: (command) => Help.prototype.subcommandTerm(command).replace(" [options]", ""),
  formatHelp(command, helper) {
    const sections = Help.prototype.formatHelp.call(helper, command, helper).trimEnd().split("\n\n");
    const flags = sections.filter((section) => section.startsWith(helper.styleTitle("Options:")));
    const others = sections.filter((section) => !flags.includes(section));
    const shown = examplesOf(command).map((line) => `  ${line}`);
    const last = shown.length > 0 ? [[helper.styleTitle("Examples:"), ...shown].join("\n")] : [];
    return `${[...others, ...flags, ...last].join("\n\n")}\n`;
  },
};
