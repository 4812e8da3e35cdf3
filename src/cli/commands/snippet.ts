import { RULES_SNIPPET } from "../../hosts/snippet.ts";
import type { Context } from "../context.ts";

export function run({ out }: Context): void {
  out.result({ snippet: RULES_SNIPPET }, () => [RULES_SNIPPET.trimEnd()]);
}
