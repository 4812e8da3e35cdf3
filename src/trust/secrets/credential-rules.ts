// Credentials known by where they stand: in an address, a header, a command line or a sentence.
import { anyOf, type Rule, type RuleList, withCue } from "./rule.ts";
import { isPlaceholder, looksRandom, VALUE } from "./values.ts";

const isGiven = (value: string): boolean => !isPlaceholder(value);

function after(kind: string, lead: RegExp, accepts: Rule["accepts"] = isGiven): Rule {
  return { kind, pattern: new RegExp(`${lead.source}${VALUE}`, `dg${lead.flags}`), accepts };
}

/** What may stand between a command and its flag, across lines that a backslash continues. */
const ARGUMENTS = String.raw`(?:\\\n|[^\n|;]){0,300}?\s`;

function flag(commands: string, name: string): RegExp {
  return new RegExp(String.raw`\b(?:${commands})\b${ARGUMENTS}${name}`);
}

const CUE = anyOf(
  ..."@ : pass token secret key authorization bearer identified curl sql mariadb mongo redis login".split(" "),
);

export const CREDENTIAL_RULES: RuleList = withCue(CUE, [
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
  after(
    "password",
    /--(?:[a-z]{1,20}-)?pass(?:word|phrase|wd)? +(?!-|[a-z]{1,12}[ ,.]+[a-z]|(?:flag|option|argument)\b)/,
  ),
  after("secret", /--(?:[a-z]{1,20}-){0,3}(?:token|secret|key) +(?!-)/, (value) => looksRandom(value, 8)),
  after("password", flag(String.raw`mysql\w{0,8}|mariadb`, "-p")),
  after("password", flag("sshpass|(?:docker|podman|az) login|mongo(?:sh|dump)?", "-p ?")),
  after("password", flag("redis-cli", "-a ?")),
  after("password", flag("sqlcmd", "-P ?")),
  {
    kind: "password",
    pattern: new RegExp(
      String.raw`${flag("curl", "(?:-u|--user)").source}[ =]?["']?[^\s:]{0,100}:(?<secret>[^\s"']+)`,
      "dg",
    ),
    accepts: isGiven,
  },
  after("password", /\b(?:identified by|password) +(?=')/i),
  after(
    "password",
    /\bpass(?:word|phrase) (?:is|was|to) +/i,
    (value) => looksRandom(value, 6) && !/^[a-z\d]+(?:-[a-z]+)+$/.test(value),
  ),
  after(
    "secret",
    /\b(?:(?:api|access|secret) key|token|secret)(?: is| was|:) +/i,
    (value) => /^[\w+/=-]{20,}$/.test(value) && /\d.*\d/.test(value) && looksRandom(value, 20),
  ),
  {
    kind: "password",
    pattern: /<(?<tag>password|secret|token|apikey)>(?<secret>[^<\n]{1,500})<\/\k<tag>>/dgi,
    accepts: isGiven,
  },
  {
    kind: "password",
    pattern: /\b(?:echo|printf) (?:-n )?["']?(?<secret>[^\s"']{1,200})["']? ?\|[^\n]{0,200}--password-stdin/dg,
    accepts: isGiven,
  },
  // .netrc and .pgpass
  after("password", /\blogin\s{1,20}\S{1,100}\s{1,20}password +/, (value) => looksRandom(value, 4)),
  {
    kind: "password",
    pattern: /(?<!\S)[\w.*-]{1,100}:(?:\d{4,5}|\*):[\w*-]{1,60}:[a-z_*][\w.-]{0,60}:(?<secret>\S+)/dgi,
    accepts: isGiven,
  },
]);
