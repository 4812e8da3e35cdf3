// The entry of the command line. This folder and hooks/ are the only ones that print or exit.
import { CommanderError } from "commander";
import { asUserError, EXIT, errorCode, usageError } from "../platform/errors.ts";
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
    out.fail(asUserError(error));
    if (process.env.LOGBOOK_DEBUG) console.error(error);
  }
}

function endUsage(error: CommanderError, args: readonly string[], out: Output): void {
  if (error.exitCode === 0) return;
  out.wantsJson = args.includes("--json");
  const [cause = "", suggestion] = error.message.replace(/^error: /, "").split("\n");
  const [command] = args[0] === "-C" ? args.slice(2) : args;
  const isOfCommand = error.code !== "commander.unknownCommand" && command !== undefined && !command.startsWith("-");
  const help = `Run \`logbook ${isOfCommand ? `${command} ` : ""}--help\`.`;
  const message =
    error.code === "commander.help" ? "Name a command." : `${cause.charAt(0).toUpperCase()}${cause.slice(1)}`;
  out.fail(usageError("bad-usage", message, suggestion ? `${suggestion.replace(/^\(|\)$/g, "")} ${help}` : help));
}
