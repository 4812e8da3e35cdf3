import { Command, type ParseOptionsResult } from "commander";

/** A pasted Markdown list, or a sentence that starts with a flag's name. `--body=a b` is still a flag. */
const TEXT = /^-[^=\s]*\s/;

/** Commander, except that an argument which only starts with a dash is text. */
export class Parser extends Command {
  override createCommand(name?: string): Command {
    return new Parser(name);
  }

  override parseOptions(args: string[]): ParseOptionsResult {
    const parsed = super.parseOptions(args);
    const [first = "", ...rest] = parsed.unknown;
    if (!TEXT.test(first)) return parsed;
    const { operands, unknown } = this.parseOptions(rest);
    return { operands: [...parsed.operands, first, ...operands], unknown };
  }
}
