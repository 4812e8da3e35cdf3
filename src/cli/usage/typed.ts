// A command line, split where the names of commands end.
import type { Command } from "commander";

export interface Typed {
  /** The global flags among the names. */
  readonly globals: readonly string[];
  /** As many words as name a command, such as `task add`. */
  readonly names: readonly string[];
  readonly command: Command;
  readonly rest: readonly string[];
}

export function readTyped(program: Command, args: readonly string[]): Typed {
  const [globals, names, rest]: [string[], string[], string[]] = [[], [], [...args]];
  let command = program;
  while (command.commands.length > 0) {
    const child = command.commands.find((candidate) => candidate.name() === rest[0]);
    if (child) {
      names.push(...rest.splice(0, 1));
      command = child;
    } else if (rest[0] === "-C" || rest[0] === "--json") globals.push(...rest.splice(0, rest[0] === "-C" ? 2 : 1));
    else break;
  }
  return { globals, names, command, rest };
}

/** `help task add` is `task add --help`. An unknown name stands alone, to be refused with a suggestion. */
export function withHelpAsFlag(program: Command, args: readonly string[]): readonly string[] {
  const typed = readTyped(program, args);
  if (typed.rest[0] !== "help" || typed.command.commands.length === 0) return args;
  const { names, rest } = readTyped(program, [...typed.names, ...typed.rest.slice(1)]);
  const [unknown = "help"] = rest;
  return names.length === 0 && unknown !== "help" ? [unknown] : [...names, "--help"];
}
