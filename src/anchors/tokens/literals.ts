// Text in which every space counts, though it does not stand between plain quotes.

export interface Literals {
  /** The characters that one can start with. */
  readonly starts: string;
  /** Matches a whole one. One that is never closed takes the rest, so that no stretch is searched twice. */
  readonly pattern: RegExp;
}

function literals(starts: string, ...forms: readonly RegExp[]): Literals {
  return { starts, pattern: new RegExp(forms.map(({ source }) => source).join("|"), "sy") };
}

/** What follows `%q`, `qq` or `~r`: a pair of brackets with one more pair inside, or two of a sign. */
function delimited(opening: RegExp): RegExp {
  const pairs = ["()", "[]", "{}"].map(([a, b]) => `\\${a}(?:\\\\.|\\${a}[^\\${a}\\${b}]*\\${b}|[^\\${b}])*\\${b}?`);
  return new RegExp(`${opening.source}(?:${pairs.join("|")}|(?<sign>[/|!])(?:\\\\.|(?!\\k<sign>).)*\\k<sign>?)`);
}

export const LITERALS = {
  cpp: literals("RuUL", /(?:u8|[uUL])?R"([^\s()]{0,16})\(.*?(?:\)\1"|$)/s),
  csharp: literals("@$", /(?:\$@|@\$?)"(?:[^"]+|"")*"?/, /\$"(?!"")(?:\{[^{}\n]*\}|\\.|[^"\n])*"?/),
  elixir: literals("~", delimited(/~[a-zA-Z]/)),
  go: literals("/", /\/\/go:\w+/),
  lua: literals("[", /\[(=*)\[.*?(?:\]\1\]|$)/s),
  markdown: literals("`~", /(?<![`~])(`{3,}|~{3,})(?![`~])[^`\n]*\n.*?(?:\n[ \t>]*\1|$)/s, /``[^\n]*?``|`[^`\n]+`/),
  markup: literals("<`", /<(pre|textarea)\b.*?(?:<\/\1|$)/s, /<!\[CDATA\[.*?(?:\]\]>|$)/s, /`[^`]*`/),
  nix: literals("'", /''.*?(?:''(?![$'\\])|$)/s),
  perl: literals(
    "qmsty$=",
    /(?:s|tr|y)([/|!#])(?:(?:\\[^\n]|(?!\1)[^\\\n])*\1){2}/,
    delimited(/(?:q[qrx]?|m)/),
    /\$[#'"]|(?<=\n)=[a-z].*?(?:\n=cut|$)/s,
  ),
  powershell: literals("@", /@(["'])\r?\n.*?(?:\n\1@|$)/s),
  ruby: literals("%$=", delimited(/(?<![\w)\]])%[qQrsx]?/), /\$['"]|(?<=\n)=begin\b.*?(?:\n=end|$)/s),
  rust: literals("rbc", /[bc]?r(#*)".*?(?:"\1|$)/s),
  shell: literals("$", /\$'(?:\\.|[^'])*'?/s),
  sql: literals("$", /\$([A-Za-z_]*)\$.*?(?:\$\1\$|$)/s),
  swift: literals("#", /(?<!#)(#+)".*?(?:"\1|$)/s),
  zig: literals("\\", /\\\\[^\r\n]*/),
};

export const HEREDOCS = {
  shell: /(?<!<)<<(-?)[ \t]*["'\\]?([A-Za-z_][\w-]*)/y,
  ruby: /<<(?:(~)|-?)["'`]?([A-Za-z_]\w*)/y,
  php: /<<(<)[ \t]*["']?([A-Za-z_]\w*)/y,
};

export interface Body {
  readonly end: number;
  /** How much of each line's indentation is layout. */
  readonly margin: number;
}

/** The text from `from` up to the line that has the here-document's word, if one has. */
export function heredocBody(source: string, from: number, [, sign, word]: readonly string[]): Body | undefined {
  const closing = new RegExp(`^[ \\t]*${word}[ \\t]*(?:[;,)].*)?$`, "gm");
  closing.lastIndex = from;
  const end = closing.exec(source)?.index;
  if (end === undefined) return undefined;
  // PHP strips as much as stands before the closing word.
  const indents = sign ? source.slice(from, sign === "<" ? closing.lastIndex : end).match(/^[ \t]*(?=\S)/gm) : [""];
  return { end, margin: (indents ?? []).reduce((least, { length }) => Math.min(least, length), end) };
}
