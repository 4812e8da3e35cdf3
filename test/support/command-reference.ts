// docs/commands.md, from the command definitions.
import type { Command } from "commander";
import { examplesOf } from "../../src/cli/help.ts";
import { groupBy } from "../../src/platform/lists.ts";

const INTRODUCTION = `# Commands

\`npm run docs:commands\` writes this page from \`src/cli/definitions/\`, and a test fails when it is stale.
\`logbook help <command>\` prints the same text.

Every command takes these flags:

| Flag | Meaning |
|---|---|
| \`-C <dir>\` | Run in this folder's repository |
| \`--json\` | Print one JSON value. An error is then \`{"error": {"code", "message", "hint"}}\` |

| Exit code | Meaning |
|---|---|
| 0 | Done, or found. A hook always exits 0 |
| 1 | Failed, or needs \`--yes\` because there is no terminal to ask on |
| 2 | Bad usage |
| 3 | Ambiguous; the candidates are listed |
| 4 | No match |

Results go to stdout, and progress and diagnostics to stderr. Colour and progress appear only on a terminal, and
\`NO_COLOR\` turns colour off. A command whose pipe closes early, as with \`| head\`, still finishes its work.`;

const cell = (text: string) => text.replaceAll("|", "\\|");
const nameOf = (command: Command): string =>
  (command.parent?.parent ? `${nameOf(command.parent)} ` : "") + command.name();
const childrenOf = (command: Command) =>
  command
    .createHelp()
    .visibleCommands(command)
    .filter((child) => child.name() !== "help");

function section(command: Command): string[] {
  const help = command.createHelp();
  const children = childrenOf(command);
  const rows = help
    .visibleOptions(command)
    .filter(({ flags }) => !/^-C |--json$|--help$/.test(flags))
    .map((flag) => `| \`${flag.flags}\` | ${cell(help.optionDescription(flag))} |`);
  const examples = examplesOf(command);
  return [
    `### ${nameOf(command)}`,
    `\`${help.commandUsage(command).replace(" [options]", "")}\`: ${command.description()}.`,
    ...(children.length > 1 ? [`Commands: ${links(children)}`] : []),
    ...(rows.length > 0 ? [["| Flag | Meaning |", "|---|---|", ...rows].join("\n")] : []),
    ...(examples.length > 0 ? [["```sh", ...examples, "```"].join("\n")] : []),
    ...children.flatMap(section),
  ];
}

function links(commands: Command[]) {
  return commands.map((command) => `[${command.name()}](#${nameOf(command).replaceAll(" ", "-")})`).join(", ");
}

export function commandReference(program: Command) {
  const groups = [...groupBy(childrenOf(program), (command) => command.helpGroup().replace(":", ""))];
  const index = [
    "| Group | Commands |",
    "|---|---|",
    ...groups.map(([title, group]) => `| ${title} | ${links(group)} |`),
  ];
  return `${[INTRODUCTION, index.join("\n"), "## Reference", ...childrenOf(program).flatMap(section)].join("\n\n")}\n`;
}
