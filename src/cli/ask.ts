// Questions for a person. They go to stderr, so that stdout keeps only the result.
import { UserError } from "../platform/errors.ts";
import type { Context } from "./context.ts";

/** Returns only on a yes. `undone` says what did not happen otherwise. */
export async function requireConsent(context: Context, question: string, undone: string): Promise<void> {
  if (!context.interactive) {
    throw new UserError("needs-confirmation", `${undone}: there is no terminal to ask on.`, {
      hint: "Run it again with --yes to confirm.",
    });
  }
  const { confirm } = await import("@inquirer/prompts");
  if (await confirm({ message: question, default: false }, { output: process.stderr })) return;
  throw new UserError("declined", `${undone}.`, { hint: "Run the command again when you are ready." });
}
