import type { Policy } from "../../store/policy.ts";
import type { Store } from "../../store/store.ts";
import type { Rule } from "./rule.ts";

/** What this clone and its team mask beyond the built-in rules. */
export function ownRules({ config }: Store, policy: Policy): Rule[] {
  return [
    ...denyRules(config.deny),
    ...policy.patterns.map((pattern) => ({ kind: "policy", pattern: new RegExp(pattern, "dgi") })),
  ];
}

export function denyRules(deny: readonly string[]): Rule[] {
  return deny.filter((literal) => literal.trim() !== "").map(literalRule);
}

/** In any letter case, across any white space, and with accents composed or not. */
function literalRule(literal: string): Rule {
  const forms = new Set([literal, literal.normalize("NFC"), literal.normalize("NFD")]);
  const source = [...forms].map((form) => form.trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  return { kind: "denied", pattern: new RegExp(source.replace(/\s+/g, "\\s+"), "dgi") };
}
