// dbt's Jinja as a tree. The parser knows plain Jinja, so what it lacks is first said in other words.
import { parse, tokenize } from "@huggingface/jinja";

export type Expression =
  | { type: "Identifier"; value: string }
  | { type: "StringLiteral"; value: string }
  | { type: "IntegerLiteral" | "FloatLiteral"; value: number }
  | { type: "ArrayLiteral" | "TupleLiteral"; value: Expression[] }
  | { type: "ObjectLiteral"; value: Map<Expression, Expression> }
  | { type: "MemberExpression"; object: Expression; property: Expression; computed: boolean }
  | { type: "SliceExpression"; start?: Expression; stop?: Expression; step?: Expression }
  | Call
  | { type: "KeywordArgumentExpression"; key: { value: string }; value: Expression }
  | { type: "SpreadExpression" | "KeywordSpreadExpression"; argument: Expression }
  | { type: "BinaryExpression"; operator: { value: string }; left: Expression; right: Expression }
  | { type: "UnaryExpression"; operator: { value: string }; argument: Expression }
  | { type: "FilterExpression"; operand: Expression; filter: Expression }
  | { type: "TestExpression"; operand: Expression; negate: boolean; test: { value: string } }
  | { type: "SelectExpression"; lhs: Expression; test: Expression }
  | { type: "Ternary"; condition: Expression; trueExpr: Expression; falseExpr: Expression };

export interface Call {
  type: "CallExpression";
  callee: Expression;
  args: Expression[];
}

export interface MacroStatement {
  type: "Macro";
  name: { value: string };
  args: Expression[];
  body: Statement[];
}

export interface ForStatement {
  type: "For";
  loopvar: Expression;
  iterable: Expression;
  body: Statement[];
  defaultBlock: Statement[];
}

export type Statement =
  | Expression
  | MacroStatement
  | ForStatement
  | { type: "If"; test: Expression; body: Statement[]; alternate: Statement[] }
  | { type: "Set"; assignee: Expression; value: Expression | null; body: Statement[] }
  | { type: "CallStatement"; call: Call; callerArgs: Expression[] | null; body: Statement[] }
  | { type: "FilterStatement"; body: Statement[] }
  | { type: "Break" | "Continue" | "Comment" };

const REWORDINGS: readonly (readonly [RegExp, string])[] = [
  [/\{%\+/g, "{%"],
  [/\+%\}/g, "%}"],
  [/(\{%-?\s*)do\b/g, "$1set _ = "],
  [/(\{%-?\s*)snapshot\s+\w+/g, "$1if true"],
  [/(\{%-?\s*)endsnapshot\b/g, "$1endif"],
  [/(\{%-?\s*set\s+\w+)\s*\|[\w\s|]{1,80}(?=-?%\})/g, "$1 "],
  [/\bis (?:sameas|eq|equalto|not ne)\b/g, "| sameas =="],
  [/\bis (?:not (?:sameas|eq|equalto)|ne)\b/g, "| sameas !="],
  [/\bis (not )?in\b/g, "$1in"],
  [/\bis (?:not )?(?=divisibleby\b)/g, "| "],
];

/** Throws if it is no Jinja that we can read. `text` must have no comments left. */
export function parseTemplate(text: string): Statement[] {
  const reworded = REWORDINGS.reduce((result, [pattern, words]) => result.replace(pattern, words), text)
    // Python keeps a backslash that starts no escape, as in '\d'.
    .replace(/\\([\s\S])/g, (pair, letter: string) => (/[nt'"\\]/.test(letter) ? pair : `\\${pair}`));
  // The lexer reads 0x1f and 1e18 as a number and a name.
  const tokens = tokenize(`${reworded} `).filter(
    ({ value }, at, all) => !(all[at - 1]?.type === "NumericLiteral" && /^(?:x[\da-f]+|e\d+|_[\d_]+)$/i.test(value)),
  );
  // The parser takes no comma at the end of a tuple, so `(a,)` becomes the list `[a,]`.
  const opened: number[] = [];
  for (const [at, token] of tokens.entries()) {
    if (token.type === "OpenParen") opened.push(at);
    const start = token.type === "CloseParen" ? (opened.pop() ?? 0) : 0;
    const [before, opening] = [tokens[start - 1], tokens[start]];
    if (!before || !opening || tokens[at - 1]?.type !== "Comma") continue;
    if (/^(?:Identifier|Close\w+)$/.test(before.type) && !/^(?:in|if|else|and|or|not)$/.test(before.value)) continue;
    [opening.type, token.type] = ["OpenSquareBracket", "CloseSquareBracket"];
  }
  return parse(tokens).body as Statement[];
}
