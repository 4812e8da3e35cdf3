// The sections of a task's body, each named by its path of headings, such as `Design/Storage`.
import { ambiguityError, EXIT, LogbookError } from "../../platform/errors.ts";
import { sanitiseLine } from "../../trust/sanitise.ts";
import { endOf, headingText, parseBlocks, startOf } from "./blocks.ts";
import { trimBlankLines } from "./join-blocks.ts";

export interface Section {
  readonly path: string;
  readonly title: string;
  readonly depth: number;
  /** Offsets: of the heading's line, of what follows it, and of the end of the last subsection. */
  readonly start: number;
  readonly contentStart: number;
  readonly end: number;
}

/** A path that occurs again is numbered, as in `Notes (2)`, so that every section has a name. */
export function sectionsOf(body: string): Section[] {
  const sections: Section[] = [];
  const open: { path: string; depth: number; end: number }[] = [];
  const uses = new Map<string, number>();
  for (const heading of parseBlocks(body).filter((block) => block.type === "heading")) {
    const { depth } = heading;
    const start = startOf(heading) - ((heading.position?.start.column ?? 1) - 1);
    for (const closed of open.splice(open.filter((above) => above.depth < depth).length)) closed.end = start;
    const title = headingText(body, heading);
    const plain = [...open.slice(-1).map(({ path }) => path), title].join("/");
    let path = plain;
    while (uses.has(path)) {
      uses.set(plain, (uses.get(plain) ?? 0) + 1);
      path = `${plain} (${uses.get(plain)})`;
    }
    uses.set(path, 1);
    const section = { path, title, depth, start, contentStart: endOf(heading), end: body.length };
    sections.push(section);
    open.push(section);
  }
  return sections;
}

/** By its path, or else by the end of one, in any letter case, where only one section fits. */
export function findSection(body: string, path: string): Section {
  const sections = sectionsOf(body);
  // An agent knows a teammate's headings only as they were sanitised.
  const loose = (text: string): string => `/${sanitiseLine(text).replace(/ ?\/ ?/g, "/")}`.toLowerCase();
  const wanted = loose(path.replace(/^\s*#+ /, ""));
  const ways = [
    (section: Section) => section.path === path,
    (section: Section) => loose(section.path) === wanted,
    (section: Section) => loose(section.path).endsWith(wanted),
  ];
  const fits = ways.find((way) => sections.some(way));
  const matches = fits ? sections.filter(fits) : [];
  if (matches[0] && matches.length === 1) return matches[0];
  const candidates = (fits ? matches : sections).slice(0, 30).map((section) => sanitiseLine(section.path));
  if (fits) {
    const message = `"${path}" could mean ${matches.length} sections.`;
    throw ambiguityError("ambiguous-section", message, "Give one of those paths.", candidates);
  }
  const hint = `${sections.length > 0 ? "Give one of those paths, or insert" : "It has no headings. Insert"} the section first.`;
  const details = { hint, exit: EXIT.noMatch, candidates };
  throw new LogbookError("no-such-section", `The body has no section "${path}".`, details);
}

/** What stands under the heading, subsections included. */
export function sectionContent(body: string, path: string): string {
  const { contentStart, end } = findSection(body, path);
  return trimBlankLines(body.slice(contentStart, end));
}
