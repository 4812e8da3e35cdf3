// Makes a task's title of a heading or list item.
import { clipAtWord, oneLine } from "../../platform/text.ts";
import { isAction } from "./wording.ts";

export interface Labelled {
  /** As plain text, with no label. */
  readonly title: string;
  /** `Task 1:` and `Step 1:` name a step, and `Phase 1:` perhaps a group of them. A bare `1.` may number anything. */
  readonly label: "step" | "phase" | "number" | undefined;
  readonly hasCheckbox: boolean;
  /** It is a numbered item of a checklist. */
  readonly hasId: boolean;
  readonly isDone: boolean;
}

const LONGEST_TITLE = 120;
const LONGEST_READ = 2000;

const ORDINAL = String.raw`#?(?:[A-Z]?\d{1,3}(?:\.\d{1,3}){0,3}[a-z]?|\b(?:[A-Z]|[IVX]{2,4}|one|two|three|four|five|six))`;
const AFTER_LABEL = String.raw`(?: ?\([^)]{0,40}\))?(?: ?[:.)—–] ?| -+ |$)`;
const worded = (words: string): RegExp =>
  new RegExp(String.raw`^\[?(?:${words}) ?(?:${ORDINAL}\]?${AFTER_LABEL}|\d[\d.]{0,6}\]? )`, "i");

const LABELS = [
  ["step", worded("task|step|todo|change|fix|item|commit")],
  ["phase", worded("phase|part|stage|milestone|pr|chunk|wave|track|workstream")],
  ["number", /^(?:(?:task|step|todo): |T\d{1,3}[:.]? |\(?\d{1,2}[a-z]?(?:[.):]| [—–-]) |\d{1,2}(?:\.\d{1,2})+[.:)] )/i],
  // `1.2 Add the route`, but not `2.0 release notes`.
  ["number", /^(?:\d{1,2}(?:\.\d{1,2})+ (?![a-z])|(?:[A-H]|[A-Z]\d\d?)[.)] |\d\uFE0F?\u20E3 )/],
] as const;

/** Spec Kit's `T012` and OpenSpec's `1.2`, and the `T-012` and `E1.2` that people make of them, after a checkbox. */
const CHECKLIST_ID = /^(?:T-?\d{1,4}[a-z]?|[A-Z]?\d{1,2}(?:\.\d{1,3})+[a-z]?)[.:)]? (?:[—–-] )?/;

/** Spec Kit's marks for a step that can run in parallel, and for its user story. */
const MARKERS = /^(?:\[(?:P\??|US ?\d+)\] ?)+/;

const DECORATION = /^(?:[\u2190-\u2BFF ]|\uFE0F|\u200D|[\uD83C-\uD83E][\uDC00-\uDFFF])+/;

/** Without emphasis, link addresses and backticks. What stands between backticks stays as it is. */
export function plainText(markdown: string): string {
  const unlinked = oneLine(markdown.slice(0, LONGEST_READ)).replace(/(?<!\w)\[([^[\]]+)\]\([^()\s]*\)/g, "$1");
  const bare = (part: string): string =>
    part.replace(/(?<![/*])\*\*(?![/*])|~~/g, "").replace(/(?<!\S)([*_])([\w(][^*_]*)\1(?![\w*])/g, "$2");
  const parts = unlinked.split(/`+([^`]+)`+/);
  return parts
    .map((part, at) => (at % 2 === 0 ? bare(part) : part))
    .join("")
    .trim();
}

export function readLabel(markdown: string): Labelled {
  const plain = plainText(markdown);
  const [box = "", tick] = plain.match(/^\[([ xX])\] ?/) ?? [];
  const text = plain.slice(box.length).replace(DECORATION, "");
  const hasId = box !== "" && CHECKLIST_ID.test(text);
  const [label, pattern] = hasId
    ? (["number", CHECKLIST_ID] as const)
    : (LABELS.find(([, one]) => one.test(text)) ?? []);
  const title = (pattern ? text.replace(pattern, "") : text).replace(MARKERS, "").replace(DECORATION, "");
  const isDone =
    Boolean(tick?.trim()) ||
    /^~~.*~~/.test(markdown) ||
    /\((?:already \w+|done|completed?)\)$|✅ ?(?:done)?$/i.test(title);
  return { title, label, hasCheckbox: box !== "", hasId, isDone };
}

/** An item's bold opening where that can stand alone, and otherwise its first sentence. */
export function itemTitle(markdown: string): string {
  const { title } = readLabel(markdown);
  const [, bold = "", next = ""] = oneLine(markdown).match(/^(?:\[.\] )?\*\*(.{1,200}?)\*\*( ?.?)/) ?? [];
  const lead = readLabel(bold).title;
  const standsAlone = lead.includes(" ") && (isAction(lead) || lead.split(" ").length > 2);
  if (standsAlone && (/[:.]$/.test(lead) || /^(?: ?[:.—–(-]| [A-Z])$/.test(next))) return fitTitle(lead);
  return fitTitle(title.split(/(?<!\b(?:e\.g|i\.e|vs|etc))\. |。/)[0] ?? "");
}

export function fitTitle(text: string): string {
  const title = text.replace(/(?<![\s.:;,])[\s.:;,]+$/, "");
  const clause =
    title.length > LONGEST_TITLE ? title.slice(0, LONGEST_TITLE).match(/^.{30,}?(?= [—–(]|[;:] )/)?.[0] : "";
  return clause || clipAtWord(title, LONGEST_TITLE);
}

/** `src/retry.ts (new)` says where, but not what. */
export function isBarePath(title: string): boolean {
  return /^(?=\S*[./]\w)\S+(?: \([^)]*\))?$/.test(title);
}

/** `#12` is an issue and `#fff` a colour. */
const TAG = /^#(?![\da-f]{3}$|[\da-f]{6}$)[a-z][\w-]{0,39}$/i;

/** Takes the `#tags` off the end of a line. */
export function splitTags(markdown: string): { text: string; tags: string[] } {
  const words = markdown.trimEnd().split(" ");
  const tags = words.splice(Math.max(1, words.findLastIndex((word) => word !== "" && !TAG.test(word)) + 1));
  return { text: words.join(" "), tags: tags.filter(Boolean) };
}
