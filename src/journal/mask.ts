// A journal is private, but it is shown to agents and exported, so it keeps no secret from a command line.
import { clipAtWord } from "../platform/text.ts";
import { denyRules } from "../trust/secrets/own-rules.ts";
import { mask } from "../trust/secrets/rule.ts";
import { EVENT_LIMITS } from "./event.ts";

/** `deny` is the config's list of texts to mask. */
export async function maskSecrets(whole: string, deny: readonly string[]): Promise<string> {
  const text = clipAtWord(whole, 10 * EVENT_LIMITS.summary);
  const { findSecrets } = await import("../trust/secrets/find.ts");
  const secrets = await findSecrets(text, denyRules(deny));
  return secrets.reduceRight(
    (masked, { start, end, kind }) => masked.slice(0, start) + mask(kind) + masked.slice(end),
    text,
  );
}
