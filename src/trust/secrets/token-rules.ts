// Vendor tokens that secretlint's preset leaves out, or finds only at one exact length.
import { type Rule, type RuleList, withCue } from "./rule.ts";

function token(kind: string, ...shapes: RegExp[]): Rule {
  const anyShape = shapes.map((shape) => shape.source).join("|");
  return { kind, pattern: new RegExp(`(?<![A-Za-z\\d])(?:${anyShape})`, "dg") };
}

function hasLongWord(text: string): boolean {
  return text.includes("PRIVATE KEY") || text.split(" ").some(({ length }) => length >= 15);
}

export const TOKEN_RULES: RuleList = withCue(hasLongWord, [
  {
    kind: "private-key",
    // With no end line the paste was cut short, and all that follows may be key.
    pattern:
      /-{4,5} ?BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}[\s\S]*?(?:END [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}|$)/dg,
    accepts: (block) => /[A-Za-z\d+/]{16}|END /.test(block),
  },
  token("private-key", /AGE-SECRET-KEY-1[A-Z\d]{50,}/, /PuTTY-User-Key-File-\d:[\s\S]*/),
  token("aws-key", /(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16,}/, /(?:ABSK|bedrock-api-key-)[A-Za-z\d+/=]{60,}/),
  token("stripe-key", /[sr]k_(?:live|test|prod)_[A-Za-z\d]{10,}/, /whsec_[A-Za-z\d+/]{20,}/),
  token("jwt", /(?<![_-]eyJ[\w-]{0,8})eyJ[\w-]{8,2000}\.[\w-]{3,}(?:\.[\w-]*){1,3}/),
  token("github-token", /ghs_\d+_[\w.-]{30,}[\w-]/, /gh[pousr]_[A-Za-z\d]{30,}/, /github_pat_\w{30,}/),
  token("gitlab-token", /gl(?:pat|oas|dt|rtr?|ptt|cbt|ft|imt|agent|wt|soat|ffct)-[\w-]{20,}(?:\.\w+)*/),
  token("slack-token", /x(?:ox[abceprs]|app)-\d[A-Za-z\d-]{10,}/),
  token(
    "webhook",
    /hooks\.slack\.com\/(?:services|workflows|triggers)\/[\w/]{20,}/,
    /discord(?:app)?\.com\/api\/webhooks\/\d+\/[\w-]+/,
  ),
  token(
    "google-key",
    /AIza[\w-]{35,}/,
    /GOCSPX-[\w-]{20,}/,
    /ya29\.[\w-]{30,}(?:\.[\w-]+)*/,
    /AQ\.Ab[\w-]{30,}/,
    /1\/\/0[\w-]{40,}/,
  ),
  { ...token("api-key", /sk-[\w-]{24,}/), accepts: (key) => /\d/.test(key) && /[A-Z]|[a-z\d]{24}/.test(key) },
  token("supabase-key", /sb_secret_[\w-]{20,}/, /sbp_(?:[a-z\d]{1,8}_)?[A-Za-z\d]{20,}[\w-]*/),
  token("cloudflare-token", /cf(?:k|ut|at)_[A-Za-z\d]{30,}/),
  token("npm-token", /npm_[A-Za-z\d]{30,}/),
  token(
    "token",
    /pypi-AgE[\w-]{40,}/,
    /hf_[A-Za-z\d]{30,}/,
    /dbt[cu]_[\w-]{40,}/,
    /do[opr]_v1_[a-f\d]{60,}/,
    /dapi[a-f\d]{32,}/,
    /SK[a-f\d]{32}\b/,
    /SG\.[\w-]{16,64}\.[\w-]{16,}/,
    /(?:key|fc)-[a-f\d]{32}\b/,
    /shp(?:at|ca|pa|ss)_[a-fA-F\d]{32,}/,
    /sq0(?:atp|csp)-[\w-]{22,}/,
    /tskey-[a-z]{1,12}-[A-Za-z\d-]{20,}/,
    /sntry[su]_[\w+/=]{40,}/,
    /PMAK-[a-f\d-]{50,}/,
    /ATATT3[\w=-]{40,}/,
    /dp\.(?:[cps]t|sa|said|scim|audit)\.(?:[\w-]{2,35}\.)?\w{40,}/,
    /nf[pcoub]_[A-Za-z\d]{30,}/,
    /vc[piark]_[A-Za-z\d]{24,}/,
    /napi_[a-z\d]{40,}/,
    /npg_[A-Za-z\d]{12,}/,
    /pscale_(?:tkn|pw|oauth)_[\w=-]{30,}/,
    /bk[a-z]{2,3}_[a-f\d]{40,}/,
    /lsv2_(?:pt|sk)_\w{30,}/,
    /fm[12][ar]?_[\w+/=]{40,}/,
    /HRKU-[\w-]{30,}/,
    /NRAK-[A-Z\d]{27,}/,
    /AQVN[\w-]{35,}/,
    /(?:LTAI|AKID)(?=[A-Za-z]{0,40}\d)[A-Za-z\d]{16,}/,
    /(?:rubygems_|pul-|xkeysib-|sq[apu]_|sk_)[a-f\d]{40,}[\w-]*/,
    /[\w~.-]{3}[78]Q~[\w~.-]{31,34}/,
    /\d{8,10}:AA[\w-]{33,}/,
  ),
  {
    // Any vendor's: a short prefix and a long random body. Publishable keys and checksums are meant to be seen.
    kind: "token",
    pattern: /(?<![\w+/-])(?!pk_|phc_|sb_publishable_|sha\d+-)(?:[a-z][a-z\d]{1,11}|[A-Z]{2,8})[_-][\w-]{28,}/dg,
    accepts: (word) => isRandomThroughout(word.replace(/^(?:[a-z\d]{1,12}[_-]|[A-Z]{2,8}[_-]){1,4}/, "")),
  },
]);

/** Random letters and digits change between small, capital and digit at three places in five. A name does at far fewer. */
function isRandomThroughout(body: string): boolean {
  const runs = body.match(/[a-z]+|[A-Z]+|\d+/g) ?? [];
  const hasEachKind = [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(body));
  const inWords = body.match(/[A-Za-z][a-z]{2,}/g)?.join("").length ?? 0;
  return body.length >= 24 && hasEachKind && runs.length >= 0.4 * body.length && inWords <= 0.72 * body.length;
}
