// A command's flags and help are declared up front; its code is loaded only when it runs.
import { resolve } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { Context } from "./context.ts";
import { setExamples } from "./help.ts";

export type Base = Pick<Context, "out" | "launcher">;

export interface Definition {
  /** The name and arguments, such as `show <id>`. */
  readonly usage: string;
  readonly summary: string;
  readonly options?: readonly Option[];
  readonly examples?: readonly string[];
  readonly hidden?: boolean;
  /** Its heading in the help of a large family. */
  readonly group?: string;
  /** `run` gets the flags, and the arguments under their names. Commander has checked both. */
  readonly load: () => Promise<{ run(context: Context, args: never): unknown }>;
  /** Such as `journal add`, under a `journal` that does something itself. */
  readonly commands?: readonly Definition[];
}

/** A command with commands under it, such as `key enroll`. */
export interface Family {
  readonly name: string;
  readonly summary: string;
  readonly commands: readonly Definition[];
}

export function nameOf(definition: Definition | Family): string {
  return "name" in definition ? definition.name : definition.usage.replace(/ .*/, "");
}

export function grouped(group: string, definitions: readonly Definition[]): Definition[] {
  return definitions.map((definition) => ({ ...definition, group }));
}

export function option(flags: string, description: string): Option {
  return new Option(flags, description);
}

export function repeatable(flags: string, description: string): Option {
  return option(flags, description).argParser((value: string, earlier: string[] = []) => [...earlier, value]);
}

export function wholeNumber(flags: string, description: string): Option {
  return option(flags, description).argParser((value: string) => {
    if (!/^[1-9]\d{0,5}$/.test(value)) throw new InvalidArgumentError("It must be a whole number from 1 to 999999.");
    return Number(value);
  });
}

export function globalOptions(): Option[] {
  return [option("-C <dir>", "run in this folder's repository"), option("--json", "print one JSON value")];
}

export function addCommand(program: Command, group: string, definition: Definition | Family, base: Base): void {
  if (!("load" in definition)) {
    const parent = program.command(definition.name).description(definition.summary).helpGroup(group);
    for (const child of definition.commands) addCommand(parent, child.group ?? "Commands:", child, base);
    parent.helpCommand(false);
    return;
  }
  const command = program.command(definition.usage, { hidden: definition.hidden });
  command.description(definition.summary).helpGroup(group);
  for (const flag of [...(definition.options ?? []), ...globalOptions()]) command.addOption(flag);
  if (definition.examples) setExamples(command, definition.examples);
  for (const child of definition.commands ?? []) addCommand(command, "Commands:", child, base);
  command.action(async () => {
    const { C: folder, json } = command.optsWithGlobals<{ C?: string; json?: boolean }>();
    base.out.wantsJson = json === true;
    const interactive = Boolean(process.stdin.isTTY && process.stderr.isTTY);
    const context = { ...base, cwd: resolve(folder ?? "."), isNamed: folder !== undefined, interactive };
    const named = command.registeredArguments.map((argument, at) => [argument.name(), command.processedArgs[at]]);
    const { run } = await definition.load();
    const args: object = { ...command.opts<Record<string, unknown>>(), ...Object.fromEntries(named) };
    await run(context, args as never);
  });
}
