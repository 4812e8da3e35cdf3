// What a writer gives us, and the checks it must pass. Over-long text is refused, never cut.
import { LogbookError, usageError } from "../../platform/errors.ts";
import { canonicalJson } from "../../platform/json.ts";
import { codePointCount, groupDigits, oneLine } from "../../platform/text.ts";
import {
  type Body,
  bodyEntries,
  KINDS,
  type Kind,
  mapBody,
  type Note,
  type WrittenField,
} from "../../store/formats/note.ts";
import { storedForm } from "../../store/formats/note-format.ts";
import { LIMITS } from "../../store/limits.ts";

export type Draft = { readonly [Field in WrittenField]?: string } & {
  readonly kind?: string;
  readonly topic?: string;
  /** As typed: files, folders and globs, relative to `cwd`. */
  readonly paths?: readonly string[];
  /** The revision to anchor to, in place of HEAD. */
  readonly commit?: string;
  readonly beforeCommit?: boolean;
  /** The notes that this one corrects, by any of their names. */
  readonly supersedes?: readonly string[];
  /** The id of the task that it is a decision of. */
  readonly task?: string;
  /** That task's files, from the top of the repository, which it takes where it has no paths. */
  readonly taskPaths?: readonly string[];
};

/** Who is writing, and from where. */
export interface Author {
  /** The agent host whose shell this is; undefined for a person. */
  readonly agent: string | undefined;
  readonly cwd: string;
}

export function parseKind(text: string): Kind {
  const kind = KINDS.find((candidate) => candidate === text.trim().toLowerCase());
  if (kind) return kind;
  throw usageError("bad-kind", `"${text}" is not a kind of note.`, `Use one of: ${KINDS.join(", ")}.`);
}

export function cleanText(text: string): string {
  return text.replace(/\r\n?/g, "\n").trim().toWellFormed();
}

export function cleanBody(body: Body): Body {
  const clean = mapBody(body, cleanText);
  if (clean.summary) return clean;
  throw new LogbookError("no-summary", "A note needs a summary.", {
    hint: 'Try: logbook note --summary "What happened" --why "The reason"',
    remedy: { operation: "notes.write", arguments: { summary: "What happened", why: "The reason" } },
  });
}

function checkCommand(kind: Kind, { on_command }: Body): void {
  if (on_command === undefined) return;
  if (kind !== "rule")
    throw usageError(
      "bad-kind",
      `Only a rule can wait for a command, not a ${kind}.`,
      "Use --kind rule, or leave --on-command out.",
    );
  if (/^[\s*?]*$|\n/.test(on_command) || on_command.length > LIMITS.anchorText)
    throw usageError(
      "bad-glob",
      `--on-command takes one line of at most ${LIMITS.anchorText} characters that names a command.`,
      "Try: --on-command 'dbt build*'",
    );
}

const TOPIC_FROM_SUMMARY = 80;

/** Ends at a word, because half a token would get past the redactor, which knows only whole ones. */
export function topicFrom(summary: string): string {
  const points = [...oneLine(summary)];
  if (points.length <= TOPIC_FROM_SUMMARY) return points.join("");
  const head = points.slice(0, TOPIC_FROM_SUMMARY + 1).join("");
  return head.replace(/ ?[!-~]*$|.$/u, "");
}

export function checkLengths({ topic, body }: Pick<Note, "topic" | "body">, when = ""): void {
  for (const [field, text] of [["topic", topic] as const, ...bodyEntries(body)]) {
    const limit = field === "topic" || field === "summary" ? LIMITS[field] : LIMITS.bodyField;
    const length = text.length > limit ? codePointCount(text) : text.length;
    if (length <= limit) continue;
    const message = `The ${field} has ${groupDigits(length)} characters${when}; the limit is ${groupDigits(limit)}.`;
    const shorten = `Shorten it by ${groupDigits(length - limit)}`;
    if (field !== "summary") throw new LogbookError("too-long", message, { hint: `${shorten}.` });
    throw new LogbookError("too-long", message, {
      hint: `${shorten}, and move the detail to --why or --what.`,
      remedy: { operation: "notes.write", advice: `${shorten}, and move the detail to why or what.` },
    });
  }
}

export function checkSize(bytes: number, limit: number): void {
  if (bytes <= limit) return;
  const message = `The note takes ${groupDigits(bytes)} bytes; the limit (max_entry_bytes) is ${groupDigits(limit)}.`;
  throw new LogbookError("too-large", message, { hint: "Shorten it, or split it into two notes." });
}

export function checkLimits(note: Note): void {
  checkLengths(note);
  checkCommand(note.kind, note.body);
  checkSize(Buffer.byteLength(canonicalJson(storedForm(note, { redacted: false }))), LIMITS.defaultEntryBytes);
}
