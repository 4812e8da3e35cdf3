import { EXIT, LogbookError } from "../../platform/errors.ts";
import { stripInvisible } from "../../platform/invisible.ts";
import { lazyPattern } from "../../platform/text.ts";
import { LIMITS } from "../../store/limits.ts";

const WORD = String.raw`[\p{L}\p{N}][\p{L}\p{N}\p{M}]*`;
const WORDS = lazyPattern(WORD, "gu");
const SLUG = lazyPattern(`^${WORD}(?:[-_.]${WORD})*$`, "u");
const TOKENS = lazyPattern(`${WORD}(?:[-_.]${WORD})*`, "gu");

/** Leaves room for a suffix. */
const FROM_TITLE = 60;

export function isSlug(text: string): boolean {
  if (text.length > LIMITS.slug) return false;
  return (
    /^[a-z\d]+(?:[-_.][a-z\d]+)*$/.test(text) ||
    (SLUG().test(text) && text === text.toLowerCase() && text === stripInvisible(text))
  );
}

/** Kebab case. Latin letters lose their accents, and other scripts stay as they are. */
export function slugOf(title: string): string {
  const plain = stripInvisible(title)
    .normalize("NFKD")
    .toLowerCase()
    .replace(/(?<=[a-z])[\u0300-\u036F]+|['’]/g, "")
    .replaceAll("ß", "ss")
    .normalize("NFC");
  const whole = plain.match(/[\u0080-\uFFFF]/.test(plain) ? WORDS() : /[a-z\d]+/g)?.join("-") ?? "task";
  if (whole.length <= FROM_TITLE) return whole;
  const wordEnd = whole.lastIndexOf("-", FROM_TITLE);
  return whole.slice(0, wordEnd > 0 ? wordEnd : FROM_TITLE).replace(/[\uD800-\uDBFF]$/, "");
}

/** `wanted`, or the first of `wanted-2`, `wanted-3` and so on that is free. */
export function freeSlug(wanted: string, isTaken: (slug: string) => boolean): string {
  let slug = wanted;
  for (let count = 2; isTaken(slug); count++) slug = `${wanted}-${count}`;
  return slug;
}

/** Rewrites `[[from]]` and `` `from` ``. */
export function renameReferences(body: string, from: string, to: string): string {
  return body.replaceAll(`[[${from}]]`, `[[${to}]]`).replaceAll(`\`${from}\``, `\`${to}\``);
}

/** Each stretch of `text` that could be a slug, whole. */
export function slugLikeIn(text: string): string[] {
  return text.match(tokensFor(text)) ?? [];
}

/** Compiling the pattern for every script takes a tenth of Node's start. */
function tokensFor(text: string): RegExp {
  return /[\u0080-\uFFFF]/.test(text) ? TOKENS() : /[A-Za-z\d]+(?:[-_.][A-Za-z\d]+)*/g;
}

export function replaceSlugs(text: string, replacements: ReadonlyMap<string, string>): string {
  return replacements.size === 0 ? text : text.replace(tokensFor(text), (token) => replacements.get(token) ?? token);
}

/** `near` are the slugs to offer in its place. */
export function noSuchTask(name: string, near: readonly string[] = []): LogbookError {
  const offer = near.length > 0 ? `Did you mean ${near.join(" or ")}? ` : "";
  return new LogbookError("no-such-task", `No task is named "${name}".`, {
    hint: `${offer}\`logbook task list --all\` shows the slugs.`,
    remedy: { operation: "tasks.list", arguments: { all: true }, advice: offer.trim() || undefined },
    exit: EXIT.noMatch,
  });
}
