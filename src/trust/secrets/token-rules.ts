// Vendor tokens that secretlint's preset leaves out, or finds only at one exact length.
import type { Rule } from "./rule.ts";

function token(kind: string, ...shapes: RegExp[]): Rule {
  const anyShape = shapes.map((shape) => shape.source).join("|");
  return { kind, pattern: new RegExp(`(?<![A-Za-z\\d])(?:${anyShape})`, "dg") };
}

export const TOKEN_RULES: readonly Rule[] = [
  {
    kind: "private-key",
    // With no end line the paste was cut short, and all that follows may be key.
    pattern:
      /-{4,5} ?BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}[\s\S]*?(?:END [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}|$)/dg,
    accepts: (block) => /[A-Za-z\d+/]{16}|END /.test(block),
  },
  token("private-key", /AGE-SECRET-KEY-1[A-Z\d]{50,}/, /PuTTY-User-Key-File-\d:[\s\S]*/),
  token("aws-key", /(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16,}/),
  token("stripe-key", /[sr]k_(?:live|test|prod)_[A-Za-z\d]{10,}/, /whsec_[A-Za-z\d+/]{20,}/),
  token("jwt", /(?<![_-]eyJ[\w-]{0,8})eyJ[\w-]{8,2000}\.[\w-]{3,}(?:\.[\w-]*){1,3}/),
  token("github-token", /gh[pousr]_[A-Za-z\d]{30,}/, /github_pat_\w{30,}/),
  token("gitlab-token", /gl(?:pat|dt|rt|ptt|cbt)-[\w-]{20,}(?:\.\w+)*/),
  token("slack-token", /x(?:ox[abeprs]|app)-\d[A-Za-z\d-]{10,}/),
  token(
    "webhook",
    /hooks\.slack\.com\/(?:services|workflows)\/[\w/]{20,}/,
    /discord(?:app)?\.com\/api\/webhooks\/\d+\/[\w-]+/,
  ),
  token("google-key", /AIza[\w-]{35,}/, /GOCSPX-[\w-]{20,}/, /ya29\.[\w-]{30,}/),
  { ...token("api-key", /sk-[\w-]{24,}/), accepts: (key) => /\d/.test(key) && /[A-Z]|[a-z\d]{24}/.test(key) },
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
    /key-[a-f\d]{32}\b/,
    /shp(?:at|ca|pa|ss)_[a-fA-F\d]{32,}/,
    /sq0(?:atp|csp)-[\w-]{22,}/,
    /tskey-[a-z]{1,12}-[A-Za-z\d-]{20,}/,
    /sntry[su]_[\w+/=]{40,}/,
    /PMAK-[a-f\d-]{50,}/,
    /ATATT3[\w=-]{40,}/,
    /dp\.(?:pt|st|sa)\.[\w.]{40,}/,
    /\d{8,10}:AA[\w-]{33,}/,
  ),
];
