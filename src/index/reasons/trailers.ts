// The `Key: value` lines of a commit message that give its reason: ours, Lore's and CommitLore's.
// git reads only the last paragraph, but a squash that keeps the messages leaves them in the middle.
import { groupBy, unique } from "../../platform/lists.ts";
import type { Body, BodyField } from "../../store/formats/note.ts";

const OURS = new Map<string, BodyField>([
  ["why", "why"],
  ["wrong", "wrong"],
  ["ruled-out", "ruled_out"],
  ["ruled out", "ruled_out"],
  ["constraint", "why"],
]);

/** Everyday words, which a pasted log has too. They count only as spelt here, and in a paragraph of trailers. */
const THEIRS = new Map<string, BodyField>([
  ["Rejected", "ruled_out"],
  ["Directive", "why"],
  ["Limit", "why"],
  ["Warn", "why"],
  ["Tested", "evidence"],
  ["Verified", "evidence"],
  ["Evidence", "evidence"],
  ["Not-tested", "open"],
  ["Unverified", "open"],
]);

const KEY_AND_VALUE = /^(\s*)([A-Za-z][\w-]*|Ruled out):(?!\/\/)\s*(.*)$/i;

export interface Trailers {
  readonly fields: Body;
  /** The message's other lines. */
  readonly rest: string;
}

/** `body` is a message without its subject. */
export function readTrailers(body: string): Trailers {
  const found: { field: BodyField; key: string; lines: string[] }[] = [];
  const rest = body.split(/\r?\n(?:[ \t]*\r?\n)+/).map((paragraph) => {
    const lines = paragraph.split(/\r?\n/).filter((line) => line.trim() !== "");
    const indent = lines[0]?.search(/\S/) ?? 0;
    const isBlock = lines.every((line) => KEY_AND_VALUE.test(line) || line.search(/\S/) > indent);
    let open: string[] | undefined;
    const others = lines.filter((line) => {
      const [, space = "", key, value = ""] = line.match(KEY_AND_VALUE) ?? [];
      const field = key && (OURS.get(key.toLowerCase()) ?? (isBlock ? THEIRS.get(key) : undefined));
      if (field) {
        open = [value];
        found.push({ field, key, lines: open });
      } else if ((key && space.length <= indent) || /^\s*(?:Closes|Fixes|Refs?) #\d/i.test(line)) open = undefined;
      // People wrap a long value without indenting it.
      else open?.push(line.trim());
      return open === undefined;
    });
    return others.join("\n");
  });
  const texts = found.flatMap(({ field, key, lines }) => {
    const value = lines.join(" ").trim();
    return value ? [{ field, text: textOf(field, key, value) }] : [];
  });
  const fields = [...groupBy(texts, ({ field }) => field)].map(([field, all]) => {
    const sentences = unique(all.map(({ text }) => text));
    return [field, sentences.reduce((text, next) => `${text}${/[.!?。]$/.test(text) ? "" : "."} ${next}`)];
  });
  return { fields: Object.fromEntries(fields), rest: rest.filter(Boolean).join("\n\n") };
}

/** A note has no field for a constraint or a warning, so in `why` they keep their key. */
function textOf(field: BodyField, key: string, value: string): string {
  if (field === "ruled_out") return value.replace(/ \| (.+)/, " ($1)");
  return field === "why" && key.toLowerCase() !== "why" ? `${key}: ${value}` : value;
}

/** The fields of a whole message's trailers, if they give a reason. */
export function reasonInTrailers(message: string): Body | undefined {
  const { fields } = readTrailers(message.replace(/^\s*.*/, ""));
  return fields.why || fields.wrong || fields.ruled_out ? fields : undefined;
}
