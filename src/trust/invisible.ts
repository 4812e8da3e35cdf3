// Characters that act on a terminal or a reader without being seen.

const ESC = "\\u001B";
const ESCAPE_SEQUENCE = new RegExp(
  [
    `(?:${ESC}\\[|\\u009B)[0-?]{0,64}[ -/]{0,8}[@-~]`,
    `(?:${ESC}[\\]PX^_]|\\u009D)[^\\u0007${ESC}\\u009C\\u009D\\n]*(?:\\u0007|${ESC}\\\\|\\u009C)?`,
  ].join("|"),
  "g",
);

/** A joiner is part of the spelling inside an emoji, and in scripts such as Persian and Hindi. */
const JOINS_BEFORE = /[\p{Extended_Pictographic}\p{Emoji_Modifier}\u0620-\u06D3\u0900-\u0DFF]$/u;

export function isPlainAscii(text: string): boolean {
  return !/[^\t\n -~]/.test(text);
}

/** Removes terminal escapes, control characters, and invisible or direction-changing ones. Line breaks become LF. */
export function stripInvisible(text: string): string {
  if (isPlainAscii(text)) return text;
  return text
    .toWellFormed()
    .replace(ESCAPE_SEQUENCE, "")
    .replace(/\r\n|[\r\v\f\u0085\u2028\u2029]/g, "\n")
    .replace(/(?:(?![\t\n])[\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}])+/gu, (run, at: number, whole: string) => {
      const isJoiner = /^(?:\uFE0F\u200D?|\u200C|\u200D)$/.test(run);
      const before = whole.slice(Math.max(0, at - 2), at);
      const after = whole.charCodeAt(at + run.length);
      return isJoiner && JOINS_BEFORE.test(before) && (run === "\uFE0F" || after > 0x7f) ? run : "";
    });
}
