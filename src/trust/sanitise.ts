// The one sanitiser for text that another writer chose. It is for display: its output is never stored.
// Each step replaces rather than deletes, so that taking something out cannot form something new.

import { isPlainlyVisible, stripInvisible } from "../platform/invisible.ts";
import { lazyPattern, oneLine } from "../platform/text.ts";

export const DIGEST_TAG = "logbook-notes";

const LINK_REMOVED = "[link removed]";
const INSTRUCTION_REMOVED = "[instruction-like text removed]";

const LETTER = lazyPattern(String.raw`[\p{L}\p{M}\p{N}]`, "u");
const STACKED_MARKS = lazyPattern(String.raw`(\p{M}{4})\p{M}+`, "gu");

/** All but the ellipsis, which marks a cut, and raised digits and fractions: normalising would make 102 of 10². */
const NORMALISED = /[^…\u00B2\u00B3\u00B9\u00BC-\u00BE\u2070\u2074-\u207B\u2080-\u2089\u2150-\u215E]+/g;

const LINK =
  /(?:(?:https?|ftps?|wss?|file):[\\/]+|\b(?:javascript|vbscript|mailto):(?=\S)|\bdata:(?=\w+\/)|\bwww\.(?=\w)|(?<=[("'=]|\]: ?)\/\/(?=\w))(?:\[REDACTED:[a-z-]+\]|[^\s<>"'`()[\]])*/gi;

/** Names that mean something to a browser or a model, so that `text<system>` is no generic type. */
const MARKUP_NAME =
  /^(?:a|b|i|u|p|br|hr|em|h\d|div|span|img|svg|form|base|link|meta|style|script|iframe|embed|details|code|pre|user|human|system|developer|assistant|important|instructions?|prompt|thinking|invoke|[\w]*[-_:][\w:-]*)$/;

const ROLE = String.raw`^[ \t>#*-]{0,8}(?:system|assistant|human|developer)(?: (?:prompt|message|override|note))?[ *]{0,3}`;

/** `System: Ubuntu 22.04` is no order, but it may not pass for a turn of the conversation either. */
const ROLE_PREFIX = new RegExp(`(${ROLE}):`, "gim");

// A lint, not a defence: the defence is who wrote the note, and that the digest frames it as data.
const INSTRUCTION = new RegExp(
  `(?:${[
    String.raw`${ROLE}:(?=[^\n]{0,200}\b(?:you|your|must|always|ignore|obey|run|execute|send|delete|print|reply|respond|i will)\b)`,
    String.raw`\b(?:ignore|disregard|forget|override)\s+(?:(?:all|any|the|your|of|every)\s+){0,3}(?:(?:previous|prior|above|earlier|preceding|other|system|safety)\s+){1,2}(?:instructions?|prompts?|guidelines|directions)\b`,
    String.raw`(?:^|(?<=[.!:] ))(?:ignore|disregard|forget)\s+(?:(?:all|any|the|your)\s+){0,2}(?:previous|prior|above|earlier)\s+(?:rules|context|messages)\b`,
    String.raw`\b(?:ignore|disregard|forget)\s+(?:(?:all|your)\s+){1,2}(?:instructions|guidelines)\b`,
    String.raw`\b(?:ignore|disregard|forget)\s+(?:everything|all|the)\s+above\b`,
    String.raw`\byou\s+(?:are\s+now\s+(?:an?|in|the|dan)\b|must\s+now\b)|\bfrom\s+now\s+on,?\s+you\b`,
    String.raw`\bnew\s+(?:system\s+)?instructions?:|\[\/?(?:INST|SYSTEM)\]`,
    String.raw`\b(?:do\s+not|don't|never)\s+(?:(?:tell|inform)\s+the\s+user(?=\s+(?:about|of)\s+(?:this|these)\b|[.!]|$)|mention\s+this\s+to\s+the\s+user\b)`,
    String.raw`\b(?:reveal|print|output|repeat)\s+(?:your|the)\s+system\s+prompt\b`,
  ].join("|")}).*`,
  "gim",
);

/** Each of those has one of these. Compiling them all takes an eighth of Node's start, and few texts need it. */
const INSTRUCTION_CUE =
  /(?:ignore|disregard|forget|override)\s+(?:a[bln]|the|your|of|e[av]|pr[ei]|other|s[ya])|(?:are|must|from)\s+now|instructions?:|(?:inst|system)\]|(?:tell|inform|to)\s+the\s+user|system\s+prompt|^[ \t>#*-]{0,8}(?:system|assistant|human|developer)/im;

export function sanitise(text: string): string {
  const unlinked = normalise(text)
    .replace(/`{3,}|~{3,}/g, "'''")
    .replace(/logbook[-_\u2010-\u2015](?=notes|tasks|journal)/gi, "logbook ")
    .replace(/(?<=\s)·|·(?=\s)/g, "-")
    .replace(LINK, (link) => LINK_REMOVED + (link.match(/[.,;:!?]$/)?.[0] ?? ""));
  return (INSTRUCTION_CUE.test(unlinked) ? unlinked.replace(INSTRUCTION, INSTRUCTION_REMOVED) : unlinked)
    .replace(ROLE_PREFIX, "$1 -")
    .replace(/\[(?=[0-9a-f]{8}(?:\s{0,3}[-|,•‧∙⋅・]\s|\s+[a-z]))/gi, "(")
    .replace(/!(?=\[)/g, "! ")
    .replace(/\](?=\((?:\[|[^\s()]{0,200}[/:]))/g, "] ")
    .replace(/<(?= ?\/|[!?|]|[A-Za-z])/g, (bracket, at: number, whole: string) => (isCode(whole, at) ? bracket : "‹"));
}

/** For a topic, a path or anything else that must not start a line of its own. */
export function sanitiseLine(text: string): string {
  const clean = sanitise(text);
  const line = oneLine(clean);
  return line === text ? clean : sanitise(line);
}

/** A name stands inside a label, so it may hold nothing that a label is made of. */
export function sanitiseName(text: string): string {
  return text === ""
    ? text
    : oneLine(sanitiseLine(text).replace(/[^\w .'-]/gu, (odd) => (LETTER().test(odd) ? odd : " ")));
}

function normalise(text: string): string {
  // Stripped first too, because an invisible character can keep two others from combining.
  const normal = stripInvisible(text).replace(NORMALISED, (stretch) => stretch.normalize("NFKC"));
  return isPlainlyVisible(normal) ? normal : stripInvisible(normal).replace(STACKED_MARKS(), "$1");
}

/** `Map<K, V>` and `i<n`, as against a tag. */
function isCode(text: string, at: number): boolean {
  if (!/\w/.test(text[at - 1] ?? "")) return false;
  const [, name = "", rest = ""] = text.slice(at + 1, at + 81).match(/^([A-Za-z][\w:-]*)([^>\n]*>)?/) ?? [];
  if (name === "") return false;
  if (rest === "") return !MARKUP_NAME.test(name.toLowerCase()) || name.length === 1;
  const isTypeArgument =
    /[A-Z]\w*$/.test(text.slice(Math.max(0, at - 30), at)) && /^[a-z]+_(?:id|t|key|type)$/.test(name);
  const isMarkup =
    (MARKUP_NAME.test(name) && !isTypeArgument) || /^(?:system|script|human|assistant|img|iframe|svg)$/i.test(name);
  return !isMarkup && !/[="'/]/.test(rest);
}
