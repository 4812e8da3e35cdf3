// Changes one part of a body. The rest keeps its bytes, but for the blank lines at the seams.

import { LogbookError, usageError } from "../../platform/errors.ts";
import { oneLine } from "../../platform/text.ts";
import type { NewSection } from "../model/inputs.ts";
import { parseBlocks } from "./blocks.ts";
import { joinBlocks } from "./join-blocks.ts";
import { findSection, sectionsOf } from "./sections.ts";

const USUAL_DEPTH = 2;
const DEEPEST = 6;

export function setSection(body: string, path: string, content: string): string {
  const { title, depth, contentStart, end } = findSection(body, path);
  // A writer who repeats the heading does not want it twice.
  const [first] = sectionsOf(content);
  const repeats = first?.title === title && first.depth === depth && content.slice(0, first.start).trim() === "";
  return join(body.slice(0, contentStart), repeats ? content.slice(first.contentStart) : content, body.slice(end));
}

export function appendToSection(body: string, path: string, content: string): string {
  const { end } = findSection(body, path);
  return join(body.slice(0, end), content, body.slice(end));
}

export function deleteSection(body: string, path: string): string {
  const { start, end } = findSection(body, path);
  return join(body.slice(0, start), body.slice(end));
}

export function insertSection(body: string, section: NewSection): string {
  const title = oneLine(section.heading).replace(/^#+(?: |$)/, "");
  if (title === "") throw usageError("no-heading", "The new section has no heading.", "Give its title as heading.");
  const { depth, at } = placeFor(body, section);
  if (depth > DEEPEST)
    throw usageError("too-deep", "Markdown has six levels of heading.", "Insert it before or after.");
  return join(body.slice(0, at), `${"#".repeat(depth)} ${title}`, section.body ?? "", body.slice(at));
}

/** A first child goes after its parent's own text, which would otherwise become the child's. */
function placeFor(body: string, { position, path }: NewSection): { depth: number; at: number } {
  const target = path?.trim() ? findSection(body, path) : undefined;
  if (target && position === "before") return { depth: target.depth, at: target.start };
  if (target && position === "after") return { depth: target.depth, at: target.end };
  const end = target?.end ?? body.length;
  const inside = sectionsOf(body).filter(({ start }) => start > (target?.start ?? -1) && start < end);
  const depths = inside.map(({ depth }) => depth);
  const depth = depths.length > 0 ? Math.min(...depths) : target ? target.depth + 1 : USUAL_DEPTH;
  return { depth, at: position === "before" || position === "firstChild" ? (inside[0]?.start ?? end) : end };
}

export function moveSection(
  body: string,
  path: string,
  { before, after }: { before?: string; after?: string },
): string {
  const other = before || after;
  if (!other || (before && after)) {
    throw usageError("bad-move", "A move needs exactly one of before and after.", "Give one, as a heading path.");
  }
  const [{ start, end }, target] = [findSection(body, path), findSection(body, other)];
  if (target.start >= start && target.start < end) {
    throw usageError("bad-move", `"${other}" is part of the section that is to move.`, "Name a section outside it.");
  }
  const at = before ? target.start : target.end;
  const moved = body.slice(start, end);
  return at <= start
    ? join(body.slice(0, at), moved, body.slice(at, start), body.slice(end))
    : join(body.slice(0, start), body.slice(end, at), moved, body.slice(at));
}

export function replaceOnce(body: string, old: string, replacement: string): string {
  const at = old === "" ? -1 : body.indexOf(old);
  if (at === -1) {
    throw new LogbookError("no-such-text", "The body does not hold that text.", {
      hint: "Give old exactly as it stands in the body, spaces and line ends included.",
    });
  }
  if (body.includes(old, at + 1)) {
    throw new LogbookError("ambiguous-text", "The body holds that text more than once.", {
      hint: "Add the text around it to old, so that it occurs once.",
    });
  }
  return body.slice(0, at) + replacement + body.slice(at + old.length);
}

/** An open code fence would swallow the headings after it, and the next edit would then delete their sections. */
function join(...parts: string[]): string {
  const isClosed = (part: string): boolean => parseBlocks(`${part}\n\n# end`).at(-1)?.type === "heading";
  const present = parts.filter((part) => part.trim() !== "");
  if (present.slice(0, -1).every(isClosed)) return joinBlocks(...present);
  throw usageError(
    "open-block",
    "A code fence or HTML comment is left open, and would hide what follows it.",
    "Close it, in the new text or in the body.",
  );
}
