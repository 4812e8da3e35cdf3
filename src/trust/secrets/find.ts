import { ASSIGNMENT_RULES } from "./assignment-rules.ts";
import { CREDENTIAL_RULES } from "./credential-rules.ts";
import { findLabelled } from "./labelled.ts";
import { PERSONAL_RULES } from "./personal-rules.ts";
import { inPlainForms } from "./plain-forms.ts";
import { applyRule, MASK, type Rule, type RuleList, type Secret } from "./rule.ts";
import { TOKEN_RULES } from "./token-rules.ts";

/** All that the preset finds has such a stretch. Most texts have none, and loading it would slow the journal. */
const LONG_STRETCH = /[\w+=-]{20}|[\w+/=]{40}/;

/** Of the preset's tokens, only Slack's and GitLab's can look like one. */
const SLUG = /(?<![\w+/=.-])[a-z\d]{1,15}(?:-[a-z\d]{1,15}){1,30}(?![\w+/=-])/g;

function mayHoldVendorToken(text: string): boolean {
  return /\b(?:xox|xapp)|glpat-/.test(text) || (LONG_STRETCH.test(text) && LONG_STRETCH.test(text.replace(SLUG, " ")));
}

/** Every secret in `text`, in order and without overlaps. */
export async function findSecrets(original: string, extraRules: readonly Rule[]): Promise<Secret[]> {
  const text = inPlainForms(original);
  const apply = ({ cue, rules }: RuleList): Secret[] =>
    cue(text) ? rules.flatMap((rule) => applyRule(rule, text)) : [];
  const credentials = [
    ...apply(TOKEN_RULES),
    ...(mayHoldVendorToken(text) ? await (await import("./vendor-preset.ts")).findVendorTokens(text) : []),
    ...apply(CREDENTIAL_RULES),
    ...apply(ASSIGNMENT_RULES),
    ...findLabelled(text),
  ];
  // In `user:password@db.example.com`, the password and the host are no e-mail address.
  const passwordEnds = new Set(credentials.map(({ end }) => end));
  const personal = apply(PERSONAL_RULES).filter(({ start }) => !passwordEnds.has(text.indexOf("@", start)));
  const own = extraRules.flatMap((rule) => applyRule(rule, original));
  return merge(outsideMasks([...credentials, ...personal, ...own], original));
}

/** Masking twice changes nothing. */
function outsideMasks(secrets: readonly Secret[], text: string): Secret[] {
  const masked = new Uint8Array(text.length);
  for (const match of text.matchAll(MASK)) masked.fill(1, match.index, match.index + match[0].length);
  return secrets.filter(({ start, end }) => masked.subarray(start, end).includes(0));
}

/** Where two overlap, the kind of the first stands for both. */
function merge(secrets: readonly Secret[]): Secret[] {
  const merged: Secret[] = [];
  for (const secret of secrets.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && secret.start < last.end) merged[merged.length - 1] = { ...last, end: Math.max(last.end, secret.end) };
    else merged.push(secret);
  }
  return merged;
}
