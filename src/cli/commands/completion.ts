import { basename } from "node:path";
import { usageError } from "../../platform/errors.ts";
import { bashCompletion } from "../completion/bash.ts";
import { fishCompletion } from "../completion/fish.ts";
import { outlinesOf, SHELLS } from "../completion/outline.ts";
import { zshCompletion } from "../completion/zsh.ts";
import type { Context } from "../context.ts";
import { buildProgram } from "../program.ts";

const WRITERS = { bash: bashCompletion, zsh: zshCompletion, fish: fishCompletion };

export function run(context: Context, { shell: typed }: { shell?: string }): void {
  const name = typed ?? basename(process.env.SHELL ?? "", ".exe");
  const shell = SHELLS.find((known) => known === name.toLowerCase());
  if (!shell) {
    const cause = name ? `There is no completion for ${name}.` : "Name a shell.";
    throw usageError("bad-usage", cause, "Run `logbook completion bash`, or zsh, or fish.");
  }
  const script = WRITERS[shell](outlinesOf(buildProgram(context)));
  context.out.result({ shell, script: `${script}\n` }, () => script.split("\n"));
}
