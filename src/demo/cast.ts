import { Actor, type Stage } from "./stage.ts";

/** Two teammates, and someone who can push but has never had a commit merged. */
export interface Cast {
  readonly ana: Actor;
  readonly ben: Actor;
  readonly mallory: Actor;
}

export const REVENUE_MODEL = "models/marts/fct_revenue.sql";

export function revenueSql(filter = ""): string {
  return `select\n  paid_on,\n  sum(amount) as revenue\nfrom {{ ref('stg_payments') }}\n${filter}group by paid_on\n`;
}

export function assembleCast(stage: Stage): Cast {
  const ben = new Actor(stage, "ben");
  ben.git("symbolic-ref", "HEAD", "refs/heads/main");
  ben.commit("Add the revenue model", {
    "models/staging/stg_payments.sql": "select\n  id,\n  status,\n  amount,\n  paid_on\nfrom raw.payments\n",
    [REVENUE_MODEL]: revenueSql(),
  });
  ben.git("push", "--quiet", "--set-upstream", "origin", "main");
  return { ben, ana: new Actor(stage, "ana"), mallory: new Actor(stage, "mallory") };
}
