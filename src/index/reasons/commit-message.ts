// Whether a commit's message gives a reason, and in which words.
import { oneLine } from "../../platform/text.ts";
import type { Body } from "../../store/formats/note.ts";
import { clipBody } from "./clip-body.ts";
import { explanationIn, namesCause } from "./sentences.ts";
import { readTrailers } from "./trailers.ts";

/** From the one that matters most. A `fix` cites the commit that caused it, and a `remark` only describes. */
export type Ground = "trailers" | "revert" | "fix" | "cause" | "remark";

export interface CommitReason {
  readonly ground: Ground;
  /** Empty where the subject says it all. */
  readonly fields: Body;
}

/** A reason stands near the start. What follows is a log, a table or a changelog. */
const LONGEST_READ = 20_000;

const FORMATTERS = "prettier|black|ruff|gofu?mp?t|rustfmt|cargo fmt|clang-format|biome|isort|autopep8|yapf|sqlfmt";
const REFORMAT = new RegExp(
  String.raw`^style(?:\(.*\))?:|(?:^|: )(?:re-?(?:format|indent|wrap)\b|(?:auto-?)?format(?:ting|ted)?(?: (?:the |all )?(?:code\w*|files|sources?|everything|with|using|only|fix\w*)\b|$)|(?:run|ran|apply|applied|re-?run) (?:the )?(?:${FORMATTERS}|formatt\w+)|(?:${FORMATTERS})(?: format\w*)?$|(?:fix|remove|clean ?up|strip) (?:trailing )?(?:white ?space|indentation|formatting)$|white ?space (?:fix|clean|only|change))`,
  "i",
);
/** Each of those has one of these. Compiling them all takes a seventh of Node's start. */
const REFORMAT_CUE = new RegExp(`style|format|indent|wrap|space|${FORMATTERS}`, "i");
const UPDATE_BOT = /dependabot|renovate|greenkeeper|pre-commit-ci|snyk-bot|pyup|scala-steward|release-please|weblate/i;
const BUMP = /\b(?:bump|update|upgrade|release|deps|autoupdate|sync|lock file)\b/i;
const CITES_CAUSE =
  /^Fixes: [0-9a-f]{7,}.*|\b(?:regress\w*|introduced|broke\w*|caused|bug(?:fix)?|fix(?:es|up)?)(?: \w+){0,2} (?:in|by|from|since|with|for):? (?:commit )?(?=[a-f]*\d)[0-9a-f]{7,}\b/im;

export function splitMessage(message: string): { subject: string; prose: string } {
  const [, subject = "", prose = ""] = message.match(/^\s*([\s\S]*?)(?:\r?\n[ \t\r]*\n([\s\S]*)|$)/) ?? [];
  return { subject: oneLine(subject), prose: prose.trimEnd() };
}

export function isReformat(subject: string): boolean {
  return REFORMAT_CUE.test(subject) && REFORMAT.test(subject);
}

/** `author` is a name and an address. */
export function reasonIn(message: string, author: string): CommitReason | undefined {
  const { subject, prose } = splitMessage(message.slice(0, LONGEST_READ).replaceAll("\r\n", "\n"));
  const reason = (ground: Ground, fields: Body): CommitReason => ({ ground, fields: clipBody(fields) });
  if (isReformat(subject)) return undefined;
  const { fields, rest } = readTrailers(prose);
  const said = fields.why && !fields.why.match(/^\w+: /) ? undefined : explanationIn(rest);
  const why = [said?.text, fields.why].filter(Boolean).join(" ");
  if (fields.why || fields.wrong || fields.ruled_out) return reason("trailers", { ...fields, why });
  // An agent's commit has a bot's name too, and may well give a reason.
  if (UPDATE_BOT.test(author) || /^Bumps \[/.test(prose) || (/\bbot\b/i.test(author) && BUMP.test(subject)))
    return undefined;
  const undone = subject.match(/^(?:\S+: )?Revert:? "?(?!Revert|Reapply)(.+?)"?(?: \(#\d+\))?$/i)?.[1];
  if (undone && (said || /^This reverts|"/m.test(message))) return reason("revert", { why, ruled_out: undone });
  const cited = message.slice(0, LONGEST_READ).match(CITES_CAUSE)?.[0];
  if (cited) return reason("fix", { why: why || (subject.includes(cited) ? "" : cited) });
  if (said) return reason(said.isSure ? "cause" : "remark", { why });
  return namesCause(subject) ? reason("cause", {}) : undefined;
}
