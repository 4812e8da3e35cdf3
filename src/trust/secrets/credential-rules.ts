// Credentials known by where they stand: in an address, a header, a command line or an assignment.
import type { Rule } from "./rule.ts";
import { isPlaceholder, looksRandom } from "./values.ts";

const isGiven = (value: string): boolean => !isPlaceholder(value);

/** A quoted value (less its quotes, which may be escaped) or a bare one. */
const VALUE = String.raw`(?<quote>\\?["'\x60])?(?<secret>(?<=["'\x60])(?:(?!\k<quote>)(?:\\.|[^\n\\])){1,2000}|(?<!["'\x60])[^\s"'\x60]{0,2000}[^\s"'\x60,;.)}\\])`;

function after(kind: string, lead: RegExp, accepts: Rule["accepts"] = isGiven): Rule {
  return { kind, pattern: new RegExp(`${lead.source}${VALUE}`, `dg${lead.flags}`), accepts };
}

const PASSWORD_NAME = /(?:pass(?:word|wd|phrase)|(?:^|[_.-])pwd?|[_.-]pass)(?:[_-]?\d+)?$/i;
const SECRET_NAME =
  /(?:secret|token|credentials?|[_.-]auth|(?:api|access|secret|private|signing|encryption|licen[sc]e|master|account|client|app|auth)[_.-]?key(?:_base)?)(?:[_-]?(?:\d+|value|prod|dev|test))?$/i;
const VAGUE_NAME = /(?:^|[_.-])(?:KEY|SALT|PASS|PAT)$|[a-z](?:Pass|Pwd)$|^(?:sig|pass|key)$|-Signature$/;

/** How sure the name is decides how much the value has to look like a secret. */
const isSecretAssignment: NonNullable<Rule["accepts"]> = (value, { name = "", sign = "", quote, rest = "" }) => {
  if (isPlaceholder(value) || (name === "PWD" && /^[/~]/.test(value))) return false;
  const isLiteral = quote !== undefined || sign === "=";
  if (PASSWORD_NAME.test(name)) return isLiteral || looksRandom(value, 4) || (sign.includes(":") && rest === "");
  if (SECRET_NAME.test(name))
    return looksRandom(value, 6) || (isLiteral && value.length >= 6 && !/^\d{1,7}$/.test(value));
  return (
    looksRandom(value, name === name.toUpperCase() ? 8 : 20) && !/^[a-z]+(?:[_-](?:[a-z]+\d?|\d{1,4}))+$/.test(value)
  );
};

// Only names that could be a secret's are matched, so that `url=...?token=x` does not swallow the token as a value.
const NAME = String.raw`(?<![\w.-])(?=[\w.-]{0,60}(?:pass|pw|secret|token|cred|auth|key|salt|pat\b|sig))(?<name>[\w.-]{1,80})`;
const ASSIGNMENT = String.raw`(?=${NAME}\\?["'\]]{0,2}(?<sign> {0,20}(?::=|=>|=(?!=)|:(?!:))[ \t]{0,20})${VALUE}(?=(?<rest>[ \t]{0,3}[^\s#,]|)))`;

export const CREDENTIAL_RULES: readonly Rule[] = [
  {
    kind: "password",
    // One slash is enough: a path that was given as an address has its slashes folded.
    pattern: /:\/\/?[^\s:/]{0,100}:(?!\d{1,5}[/?]|\/\/)(?<secret>[^\s]{1,200})@(?=[\w[])/dg,
    accepts: isGiven,
  },
  { kind: "token", pattern: /:\/\/(?<secret>[\w-]{20,200})(?=:?@)/dg, accepts: (user) => looksRandom(user, 20) },
  { kind: "password", pattern: /(?<![\w.-])[\w.-]{1,60}:(?<secret>[^\s/]{1,200})@(?:tcp|unix)\(/dg, accepts: isGiven },
  { kind: "password", pattern: /(?:sqlplus +|oracle:thin:)\w{1,60}\/(?<secret>[^\s@]{1,200})@/dgi, accepts: isGiven },
  {
    kind: "token",
    pattern: /\bauthorization\\?["']? ?[:=] {0,3}\\?["']?(?<scheme>[A-Za-z]{3,12} )?(?<secret>[\w+/=.~-]{6,})/dgi,
    accepts: (value, { scheme = "" }) =>
      (/^(?:bearer|basic|token) /i.test(scheme) && value.length >= 12) || looksRandom(value, 6),
  },
  { kind: "token", pattern: /\bbearer +(?<secret>[\w+/=.~-]{16,})/dgi, accepts: (value) => looksRandom(value, 16) },
  { kind: "cookie", pattern: /\bcookie: {0,3}(?<secret>[\w.-]{1,80}=[^\n"']{6,})/dgi },
  after("password", /--(?:[a-z]{1,20}-)?pass(?:word|phrase|wd)? +(?!-)/, (value, { quote }) =>
    quote
      ? isGiven(value)
      : isGiven(value) && !/^(?:flag|option|argument|and|or|to|is|was|for|with|in|on)$/.test(value),
  ),
  after("secret", /--(?:[a-z]{1,20}-){0,3}(?:token|secret|key) +(?!-)/, (value) => looksRandom(value, 8)),
  after("password", /\b(?:mysql\w{0,8}|mariadb)\b[^\n|;]{0,200}? -p/),
  after("password", /\b(?:sshpass|(?:docker|podman|az) login|mongo(?:sh|dump)?)\b[^\n|;]{0,200}? -p ?/),
  after("password", /\b(?:redis-cli\b[^\n|;]{0,200}? -a|sqlcmd\b[^\n|;]{0,200}? -P) ?/),
  {
    kind: "password",
    pattern: /\bcurl\b[^\n|;]{0,300}? (?:-u|--user)[ =]?["']?[^\s:]{0,100}:(?<secret>[^\s"']+)/dg,
    accepts: isGiven,
  },
  after("password", /\b(?:identified by|password) +(?=')/i),
  after("password", /\bpass(?:word|phrase) (?:is|was|to) +/i, (value) => looksRandom(value, 6)),
  {
    kind: "password",
    pattern: /<(?<tag>password|secret|token|apikey)>(?<secret>[^<\n]{1,500})<\/\k<tag>>/dgi,
    accepts: isGiven,
  },
  {
    kind: "secret",
    pattern: new RegExp(ASSIGNMENT, "dgi"),
    accepts: (value, groups) => isNamedSecret(groups.name) && isSecretAssignment(value, groups),
  },
];

function isNamedSecret(name = ""): boolean {
  return [PASSWORD_NAME, SECRET_NAME, VAGUE_NAME].some((pattern) => pattern.test(name));
}
