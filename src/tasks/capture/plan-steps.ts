// The steps of a plan, from the Markdown that an agent wrote.
import { LogbookError } from "../../platform/errors.ts";
import { stripInvisible } from "../../platform/invisible.ts";
import { clipAtWord, nonEmptyLines } from "../../platform/text.ts";
import { joinBlocks } from "../markdown/join-blocks.ts";
import { chooseSteps, groupsAround } from "./choose-steps.ts";
import { type Entry, type Outline, outlineOf, type Part, type Range } from "./outline.ts";
import { fitTitle, isBarePath, itemTitle, readLabel, splitTags } from "./titles.ts";
import { holderRank, isAside, isChecks } from "./wording.ts";

export interface Step {
  readonly title: string;
  /** What the plan says under the step, less code blocks and asides. */
  readonly body: string;
  /** Those that end its line, if any do. */
  readonly tags?: readonly string[];
  /** The titles of the phases that it stands in, from the outermost. */
  readonly groups?: readonly string[];
}

export interface Plan {
  /** Empty if the plan has none, or only calls itself a plan. */
  readonly title: string;
  readonly steps: readonly Step[];
}

const PLAN_BYTES = 256 * 1024;
const LONGEST_BODY = 8000;

const WORD_PLAN = /^(?:\w+ )?(?:plan|tasks)(?: for |: | [—–-] |$)|(?:[:—–-] )?(?:implementation )?\bplan$/gi;

export function parsePlan(markdown: string): Plan {
  if (Buffer.byteLength(markdown) > PLAN_BYTES) {
    throw new LogbookError("too-large", "The plan is over 256 KiB.", {
      hint: "Give only its steps.",
    });
  }
  const outline = outlineOf(unwrapped(markdown));
  const titled = titledPart(outline.root);
  const title = fitTitle(titled?.title.replace(WORD_PLAN, "") ?? "");
  const plan = titled ?? outline.root;
  const chosen = chooseSteps(plan);
  // A small fix is told in prose, and is one task.
  const prose = plan.parts.find((part) => !isAside(part.title) && holderRank(part.title) !== undefined);
  if (chosen.length === 0) return { title, steps: title && prose ? [{ title, body: detailOf(outline, prose) }] : [] };
  const steps = chosen
    .filter(({ isDone }) => !isDone)
    .map((entry) => ({
      ...stepOf(outline, entry),
      groups: groupsAround(plan, entry).map((group) => fitTitle(group.title)),
    }));
  return { title, steps: steps.filter((step) => /[^\s!-/:-@[-`{-~…]/.test(step.title)) };
}

/** Without front matter, or the tags and the fence in which some agents hand a plan over. */
function unwrapped(markdown: string): string {
  // Markdown knows no list or heading that a colour code comes before, or a no-break space is in.
  const text = stripInvisible(markdown).replaceAll("\u00A0", " ");
  const fenced = text.trim().match(/^(`{3,})(?:markdown|md)\n([\s\S]*)\n\1$/)?.[2];
  return (fenced ?? text)
    .replace(/^---\n\w+:[\s\S]*?\n---\n/, "")
    .replace(/^<\/?\w*plan>$/gm, "")
    .replace(/^( *)[•●◦] /gm, "$1- ");
}

/** The one heading that everything else stands under. */
function titledPart({ parts, lists }: Part): Part | undefined {
  const [first, second] = parts.filter(({ depth }) => depth <= 6);
  if (!first || second || first.label || first !== parts[0]) return undefined;
  return first.depth > 1 && (lists.length > 0 || isAside(first.title) || isChecks(first.title)) ? undefined : first;
}

function stepOf(outline: Outline, tagged: Entry): Step {
  const { text, tags } = splitTags(tagged.markdown);
  const entry = { ...tagged, markdown: text };
  const detail = detailOf(outline, entry);
  const own = itemTitle(entry.markdown);
  const firstLine = itemTitle(nonEmptyLines(detail)[0]?.replace(/^\s*(?:[-*+]|#+) /, "") ?? "");
  const title = own === "" ? firstLine : isBarePath(own) && firstLine ? fitTitle(`${own}: ${firstLine}`) : own;
  const isWhole = own === readLabel(entry.markdown).title.replace(/[.:;,]$/, "");
  const opening = isWhole ? "" : entry.markdown.replace(/^\[.\] /, "").replace(/\n +/g, "\n");
  return { title, body: clipAtWord(joinBlocks(opening, detail), LONGEST_BODY), ...(tags.length > 0 ? { tags } : {}) };
}

function detailOf({ source, code }: Outline, { detailStart, end, parts, lists }: Entry): string {
  // Where no true heading ends the last step, the plan's risks and questions seem to stand under it.
  const isStray = (title: string): boolean => isAside(title) && !/\b(?:files?|why)\b/i.test(title);
  const asides = [...parts.filter(({ title }) => isStray(title)), ...lists.filter(({ lead }) => isStray(lead))];
  const isWithin = (outer: Range, { start }: Range): boolean => start >= outer.start && start < outer.end;
  const blocks = code.filter((block) => isWithin({ start: detailStart, end }, block));
  const inside = [...asides, ...blocks.filter((block) => !asides.some((aside) => isWithin(aside, block)))];
  inside.sort((a, b) => a.start - b.start);
  const starts = [detailStart, ...inside.map((block) => block.end)];
  const prose = joinBlocks(...starts.map((start, at) => source.slice(start, inside[at]?.start ?? end)));
  const indent = prose.match(/^ */)?.[0].length ?? 0;
  return joinBlocks(prose.replace(new RegExp(`^ {0,${indent}}`, "gm"), "").replace(/(?:^|\n)-{3,}\n$/, ""));
}
