// Reads a decision record (ADR) in Nygard's form or MADR's, as projects really write them.

import { leadingDate } from "../../platform/dates.ts";
import { unique } from "../../platform/lists.ts";
import { clipAtWord, oneLine, shorten } from "../../platform/text.ts";
import type { Body } from "../../store/formats/note.ts";
import { LIMITS } from "../../store/limits.ts";
import { clipBody } from "./clip-body.ts";
import { explanationIn } from "./sentences.ts";

export type RecordStatus = "accepted" | "proposed" | "superseded" | "deprecated" | "rejected";

export interface DecisionRecord {
  readonly status: RecordStatus;
  readonly date: number | undefined;
  readonly body: Body;
  /** The decision and its reason, in a few sentences. */
  readonly brief: Body;
  /** The numbers of the records that it replaces. */
  readonly supersedes: readonly number[];
  /** What it quotes or links that may be a path. */
  readonly mentions: readonly string[];
}

/** The first that a status has decides, since a record that is replaced often still says that it was accepted. */
const STATUSES: readonly (readonly [RecordStatus, RegExp])[] = [
  ["superseded", /\bsuper[sc]e+ded\b|\b(?:replaced|obsoleted) by\b/i],
  ["deprecated", /\b(?:deprecated|obsolete|retired|revoked|reverted|reversed|outdated|archived)\b/i],
  ["rejected", /\b(?:rejected|declined|withdrawn|abandoned|cancell?ed|not accepted)\b/i],
  ["accepted", /\b(?:accepted|approved|adopted|implemented|decided)\b/i],
  ["proposed", /\b(?:proposed|proposal|draft|pending|open|on hold|deferred|in review|wip)\b/i],
];

const BRIEF = 280;

/** The status and the decision stand near the start. */
const LONGEST_READ = 30_000;
const MOST_SECTIONS = 100;

export function isStanding(status: RecordStatus): boolean {
  return status === "accepted" || status === "proposed";
}

/** Undefined for a file that decides nothing, such as a folder's index. */
export function readDecisionRecord(file: string): DecisionRecord | undefined {
  const whole = file.slice(0, LONGEST_READ).replace(/\r\n?/g, "\n").replaceAll("\u00A0", " ").trimStart();
  const [, front = "", text = ""] = whole.match(/^(?:---[ \t]*\n([\s\S]*?)\n---[ \t]*\n)?([\s\S]*)/) ?? [];
  const sections = sectionsOf(text.replace(/<!--[\s\S]*?-->|^ *```[\s\S]*?^ *```|~~[^~\n]+~~/gm, ""));
  const section = (name: RegExp): string => sections.find(({ heading }) => name.test(heading))?.text ?? "";
  const decided =
    section(/^decision outcome/i) || section(/^(?:the )?decisions?(?: made| taken)?$/i) || section(/^proposal$/i);
  const context = section(/^(?:context|problem|background|motivation)/i);
  const firstPart = sections.findIndex(({ heading }) =>
    /^(?:context|problem|background|decision)s?\b(?!.*\d)/i.test(heading),
  );
  const top = sections.slice(0, Math.max(1, firstPart)).map(({ heading, own }) => `${heading}\n${own}`);
  const head = [front, ...top].join("\n");
  const stated = `${statedValue("status", head)}\n${sections.find(({ heading }) => /^status$/i.test(heading))?.own ?? ""}`;
  // A short record may be only a title, a status and some prose.
  const isProse = statedValue("status", head) !== "" && sections.length === 1;
  const decision = isProse ? (sections[0]?.own ?? "").replace(/^\W*\w+\W*:.*/gm, "") : decided;
  if (plain(decision) === "" || (context === "" && stated.trim() === "")) return undefined;

  const heading =
    statedValue("title", front) ||
    sections.find((one) => one.heading !== "")?.heading.replace(/^(?:status|context(?: and .*)?)$/i, "") ||
    "";
  const summary = plain(heading).replace(/^\[?(?:(?:ADR|decision)[- ]?\d+\]?[.:]?|\d+[.:]|\d{3,}) *[-–—]? */i, "");
  const chosen = plain(decision.match(/chosen option:?(.*?)(?:because|$)/im)?.[1] ?? "").toLowerCase();
  const options = (section(/^considered options/i).match(/(?<=^[-*] ).+/gm) ?? []).map(plain);
  const others = options.filter(
    (option) =>
      !chosen.includes(
        option
          .toLowerCase()
          .split(/ [-–—]|[:(]/)[0]
          ?.trim() ?? "",
      ),
  );
  // Where the choice is worded unlike its option, listing the options would call it ruled out.
  const ruled_out = others.length < options.length ? others.join("; ") : "";
  const consequences = plain(section(/^consequences/i));
  const title = clipAtWord(summary, LIMITS.topic) || "Decision";
  return {
    status: statusIn(stated, head),
    date: dateIn(statedValue("date", head)),
    body: clipBody({
      summary: title,
      decided: plain(decision),
      why: plain(context),
      ruled_out,
      what: consequences && `Consequences: ${consequences}`,
    }),
    brief: clipBody({
      summary: title,
      decided: shorten(plain(decision.split(/\n(?=#)/)[0] || decision), BRIEF),
      why: shorten(explanationIn(unlinked(context))?.text ?? plain(context), BRIEF),
      ruled_out,
    }),
    supersedes: unique(
      [...`${head}\n${stated}`.matchAll(/\bsuper[sc]edes\b\W{0,6}(?:ADR\W{0,2})?(\d{1,5})\b/gi)].map(([, number]) =>
        Number(number),
      ),
    ),
    mentions: [...text.matchAll(/`([^`\s]{3,200})`|\]\(([^)\s#:]{3,200})|(?<![^\s(])([\w.-]+\/[\w./-]*\w)/g)].map(
      ([, quoted, linked, bare]) => quoted ?? linked ?? bare ?? "",
    ),
  };
}

function statusIn(stated: string, head: string): RecordStatus {
  const successor = statedValue("super[sc]e+ded[ _-]?by", head);
  if (/\w/.test(successor) && !/^(?:none|null|n\/a)$/i.test(successor)) return "superseded";
  // The name of another record, in a link or after "Supersedes", says nothing of this one.
  const own = stated
    .replace(/\[[^\]\n]{0,300}\]\([^)\n]{0,500}\)/g, "")
    .replace(/\b(?:super[sc]edes|amends|replaces)\b[^.;\n]*/gi, "");
  const said = `${own}\n${head.match(/^[>*_ \t]*super[sc]e+ded by [^:\s]/im)?.[0] ?? ""}`;
  return STATUSES.find(([, words]) => words.test(said))?.[0] ?? "accepted";
}

interface Section {
  readonly heading: string;
  /** Up to the next heading. */
  readonly own: string;
  /** With its subsections. */
  readonly text: string;
}

/** Headings are Markdown's of both kinds, AsciiDoc's, or a line in bold. */
function sectionsOf(text: string): Section[] {
  const marked = text
    .replace(
      /^([^\s#|>*-].*)\n(={3,}|-{3,})[ \t]*$/gm,
      (_all, title, rule) => `${rule[0] === "=" ? "#" : "##"} ${title}`,
    )
    .replace(/^=+(?= \S)/gm, (marks) => "#".repeat(marks.length))
    .replace(/^\*\*(status|context|decision|consequences):?\*\*:?[ \t]*$/gim, "## $1");
  const parts = marked.split(/^(?=#{1,6}[ \t])/m, MOST_SECTIONS).map((part) => {
    const [, marks = "", heading = "", own = ""] = part.match(/^(?:(#+)[ \t]+(.*)\n?)?([\s\S]*)/) ?? [];
    return { depth: marks.length, heading: heading.trim(), own, part };
  });
  return parts.map(({ depth, heading, own }, at) => {
    const end = parts.findIndex((other, later) => later > at && other.depth <= depth);
    const below = parts.slice(at + 1, end < 0 ? undefined : end).map(({ part }) => part);
    const name = at > 0 && depth > 1 ? heading.replace(/^[\d.\W]+(?=[A-Za-z])|[*_: #]+$/g, "") : heading;
    return { heading: name, own, text: [own, ...below].join("").trim() };
  });
}

/** `Status: accepted` in front matter, a list, a table or bold. */
function statedValue(key: string, text: string): string {
  const value = text.match(new RegExp(String.raw`^[-*|>_ \t]*${key}[*_ \t]*[:|][*_ \t]*(.*)`, "im"))?.[1] ?? "";
  return value.replace(/^["']|["'|\s]*$/g, "");
}

function dateIn(text: string): number | undefined {
  try {
    return leadingDate(text)?.period.start;
  } catch {
    // The date only tells the record's age, for which the file's history will do.
    return undefined;
  }
}

function unlinked(markdown: string): string {
  return markdown
    .replace(/!?\[([^\]\n]{0,300})\](?:\([^)\n]{0,500}\)|\[[^\]\n]{0,300}\])/g, "$1")
    .replace(/\*\*|^#+ .*/gm, "");
}

function plain(markdown: string): string {
  return oneLine(unlinked(markdown));
}
