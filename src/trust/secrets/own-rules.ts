import type { Store } from "../../store/store.ts";
import type { Rule } from "./rule.ts";

/** What this clone masks beyond the built-in rules. */
export function ownRules({ config }: Store): Rule[] {
  return config.deny.filter((literal) => literal.trim() !== "").map(literalRule);
}

/** In any letter case, and across any white space. */
function literalRule(literal: string): Rule {
  const source = literal.trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return { kind: "denied", pattern: new RegExp(source.replace(/\s+/g, "\\s+"), "dgi") };
}
