import { explainInjection } from "../../../api/recall/explain-injection.ts";
import { injectNotes } from "../../../api/recall/inject.ts";
import type { Definition } from "../../define.ts";
import { option, repeatable } from "../../flags.ts";
import { renderExplained } from "../../render/injection.ts";

interface Args {
  readonly prompt?: string;
  readonly file?: string[];
  readonly session?: string;
  readonly event: string;
  readonly explain?: boolean;
}

export const command: Definition = {
  usage: "inject",
  summary: "print the digest that an agent would get",
  options: [
    option("--prompt <text>", "the prompt"),
    repeatable("--file <path>", "a file being read, or file:10-20; repeat it for more"),
    option("--session <id>", "show each note once under this id"),
    option("--event <event>", "the moment")
      .choices(["UserPromptSubmit", "SessionStart", "PreToolUse"])
      .default("UserPromptSubmit"),
    option("--explain", "say why each candidate is injected or not; the session is not marked"),
  ],
  examples: ['logbook inject --prompt "Why is fct_revenue lower?" --explain', "logbook inject --event SessionStart"],
  async run(context, { prompt, file, session, event, explain }: Args) {
    const input = { prompt, files: file, session, atStart: event === "SessionStart" };
    if (explain) {
      const explained = await explainInjection(context, input);
      return context.out.result(explained, (style) => renderExplained(explained, style));
    }
    const injection = await injectNotes(context, input);
    context.out.result(injection, () => (injection.digest ? [injection.digest] : []));
  },
};
