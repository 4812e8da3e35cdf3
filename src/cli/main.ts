// The entry of the command line. This folder and hooks/ are the only ones that print or exit.

import { CommanderError } from "commander";
import { asUserError, EXIT, errorCode, usageError } from "../platform/errors.ts";
import { commandMeant, withTaskHint } from "./corrections.ts";
import { Output } from "./output.ts";
import { buildProgram } from "./program.ts";

/** `launcher` is the path of bin/logbook.js. */
export async function main(args: readonly string[], launcher: string): Promise<void> {
  // `logbook list | head` closes the pipe early, which is no failure.
  process.stdout.on("error", (error) => process.exit(errorCode(error) === "EPIPE" ? EXIT.done : EXIT.failed));
  const out = new Output();
  try {
    await buildProgram({ out, launcher }).parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) return endUsage(error, args, out);
    if (error instanceof Error && error.name === "ExitPromptError") process.exit(130);
    out.fail(withTaskHint(asUserError(error), args));
    if (process.env.LOGBOOK_DEBUG) console.error(error);
  }
}

function endUsage(error: CommanderError, args: readonly string[], out: Output): void {
  if (error.exitCode === 0) return;
  out.wantsJson = args.includes("--json");
  const [cause = "", suggestion] = error.message.replace(/^error: /, "").split("\n");
  const [command, verb] = args[0] === "-C" ? args.slice(2) : args;
  const isOfCommand = error.code !== "commander.unknownCommand" && command !== undefined && !command.startsWith("-");
  const isUnknown = ["commander.unknownCommand", "commander.unknownOption"].includes(error.code);
  const meant = isUnknown ? commandMeant(args, cause.match(/'(.*)'/)?.[1] ?? "") : undefined;
  const topic =
    command === "task"
      ? `task ${isOfCommand && verb && !verb.startsWith("-") ? `${verb} ` : ""}`
      : isOfCommand
        ? `${command} `
        : "";
  const help = `Run \`logbook ${topic}--help\`.`;
  const message =
    error.code === "commander.help" ? "Name a command." : `${cause.charAt(0).toUpperCase()}${cause.slice(1)}`;
  const hint = suggestion ? `${suggestion.replace(/^\(|\)$/g, "")} ${help}` : help;
  out.fail(usageError("bad-usage", message, meant ? `Try: ${meant}` : hint));
}
