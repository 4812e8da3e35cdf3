// Credentials known by the name that they are given: in a shell, JSON, YAML, Markdown or code.
import { anyOf, type Rule, type RuleList, withCue } from "./rule.ts";
import { isMadeOfWords, isPlaceholder, looksRandom, VALUE } from "./values.ts";

const PASSWORD =
  "pass(?:word|wd|phrase|code)|(?:^|[_.-])pwd?|(?:db|sql|pg|smtp|mail|ftp|redis|admin|root|user)[_.-]?pass";
const SECRET =
  "secret|token|credentials?|(?:^|[_.-])auth|(?:api|access|secret|private|signing|encryption|licen[sc]e|master|account|client|app|auth)[_.-]?key";

const PASSWORD_NAME = new RegExp(`(?:${PASSWORD})(?:[_-]?\\d+)?$`, "i");
const SECRET_NAME = new RegExp(`(?:${SECRET})(?:[_-]?\\d+)?$`, "i");
/** `DB_PASSWORD_PROD`, but not `DB_PASSWORD_FILE`. */
const SUFFIXED_NAME = new RegExp(
  `(?:${PASSWORD}|${SECRET})[_.-](?!(?:\\w*_)?(?:file|path|dir|ur[il]|name|id|arn|type|env|var|at|ttl|version)$)`,
  "i",
);
const VAGUE_NAME = /(?:^|[_.-])(?:KEY|SALT|PASS|PAT)$|[a-z](?:Pass|Pwd|_pass)$|^(?:sig|pass|key)$|-Signature$/;
const DATA_KEY =
  /(?:partition|idempotency|cache|sort|primary|foreign|unique|surrogate|public|routing|object|dedup\w*)_KEY$/i;

const IDENTIFIER = /^[a-z]+(?:[_-](?:[a-z]+\d?|\d{1,4}))+$/;

/** How sure the name is decides how much the value has to look like a secret. */
const isSecret: NonNullable<Rule["accepts"]> = (value, { name = "", sign = "", quote, rest = "" }) => {
  const isVariable =
    quote === undefined && name !== name.toUpperCase() && /^[a-z_]*(?:password|token|secret|key)$/.test(value);
  if (isPlaceholder(value) || isVariable || (name === "PWD" && /^[/~]/.test(value))) return false;
  const isLiteral = quote !== undefined || sign === "=";
  if (PASSWORD_NAME.test(name))
    return isLiteral || looksRandom(value, 4) || (sign.includes(":") && (rest === "" || isMadeOfWords(value)));
  if (SECRET_NAME.test(name))
    return looksRandom(value, 6) || (isLiteral && value.length >= 6 && !/^\d{1,7}$/.test(value));
  if (SUFFIXED_NAME.test(name)) return looksRandom(value, 8) && !IDENTIFIER.test(value);
  return (
    VAGUE_NAME.test(name) &&
    !DATA_KEY.test(name) &&
    looksRandom(value, name === name.toUpperCase() ? 8 : 20) &&
    !IDENTIFIER.test(value)
  );
};

const IN_NAME = ["pass", "pw", "secret", "token", "cred", "auth", "key", "salt", "sig"];
const NAME = String.raw`(?<![\w.-])(?=[\w.-]{0,60}(?:${IN_NAME.join("|")}|pat\b))(?<name>[\w.-]{1,80})`;
const NAME_END = String.raw`\\?["'\]*\x60]{0,2}`;
const NEXT_LINE = String.raw`[ \t]{0,20}\n[ \t]{1,40}`;

/** The whole is a look-ahead, so that in `url=...?token=x` one value does not swallow the next name. */
function named(link: string, lead = ""): Rule {
  const source = String.raw`(?=${lead}${NAME}${link}${VALUE}(?=(?<rest>[ \t]{0,3}[^\s#,]|)))`;
  return { kind: "secret", pattern: new RegExp(source, "dgi"), accepts: isSecret };
}

export const ASSIGNMENT_RULES: RuleList = withCue(anyOf(...IN_NAME, "pat"), [
  named(String.raw`${NAME_END}(?<sign> {0,20}(?::=|=>|=(?!=)|:(?!:)(?:\*\*)?)[ \t]{0,20})`),
  // password: str = "..."
  named(String.raw`\??: ?[\w.[\]]{1,40}(?<sign> ?= ?)(?=["'])`),
  // In YAML, on the line below.
  named(String.raw`(?<sign>:(?: {1,3}[|>][+-]?)?${NEXT_LINE})(?![\w-]{1,80}:\s|- )`),
  // A container's environment: name, and then value.
  named(String.raw`["']?,?\s{1,40}["']?value["']?(?<sign>: {0,3})`),
  // getenv("DB_PASSWORD", "...")
  named(`["'](?<sign>, ?)(?=["'])`, String.raw`(?:env|get|fetch)\(["']`),
  named("(?<sign> {1,20})(?![=:])", String.raw`\b(?:ENV|ARG|setx?|setenv) {1,3}`),
  {
    // An unquoted YAML value runs to the end of its line.
    kind: "secret",
    pattern: /^[ \t-]{0,40}[a-z_]{0,40}pass(?:word|wd|phrase): {1,20}(?<secret>[a-z][\w ]{0,200}\w)[ \t]{0,20}$/dgm,
    accepts: (value) => !isPlaceholder(value),
  },
]);
