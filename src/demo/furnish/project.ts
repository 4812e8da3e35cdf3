// More models, a release and a merged branch, with notes on them.
import { type Cast, REVENUE_MODEL } from "../cast.ts";
import { type Actor, recordedId } from "../stage.ts";

export const ORDERS_MODEL = "models/marts/fct_orders.sql";
export const CUSTOMERS_MODEL = "models/marts/dim_customers.sql";
const STAGED_ORDERS = "models/staging/stg_orders.sql";
const ORDER_TOTALS = "models/intermediate/int_order_totals.sql";

export function selectFrom(columns: string, ...tables: string[]): string {
  const calls = tables.map((table) =>
    table.startsWith("shop.") ? `source('shop', '${table.slice(5)}')` : `ref('${table}')`,
  );
  return `select\n  ${columns.replaceAll("; ", ",\n  ")}\nfrom ${calls.map((call) => `{{ ${call} }}`).join("\njoin ")}\n`;
}

export function note(writer: Actor, fields: object): string {
  return recordedId(writer.quietly(["note", "--input", "-"], JSON.stringify(fields)));
}

export function growProject({ ana, ben }: Cast): void {
  ana.git("pull", "--quiet");
  ana.commit("Add orders and customers", {
    "dbt_project.yml": "name: shop\n",
    "models/sources.yml": "sources:\n  - name: shop\n    tables:\n      - name: orders\n      - name: customers\n",
    "models/staging/stg_customers.sql": selectFrom("id; email", "shop.customers"),
    [STAGED_ORDERS]: selectFrom("id; customer_id; date(placed_at) as placed_on", "shop.orders"),
    [ORDER_TOTALS]: selectFrom("order_id; sum(amount) as total", "stg_orders", "stg_charges"),
    [ORDERS_MODEL]: selectFrom("order_id; placed_on; total", "int_order_totals"),
    [CUSTOMERS_MODEL]: selectFrom("id; count(*) as orders", "stg_customers", "stg_orders"),
    [REVENUE_MODEL]: ana.git("show", `HEAD:${REVENUE_MODEL}`).replace("stg_payments", "stg_charges"),
  });
  const cents = note(ana, {
    kind: "decision",
    summary: "Money stays in cents until the marts",
    why: "Rounding each line made order totals drift from the invoices",
    paths: [ORDER_TOTALS],
  });
  ana.git("tag", "v1.0.0");

  ana.git("switch", "--quiet", "--create", "shop-time");
  ana.commit("Date orders in the shop's time zone", {
    [STAGED_ORDERS]: selectFrom("id; customer_id; date(placed_at, 'America/Chicago') as placed_on", "shop.orders"),
  });
  const zones = note(ana, {
    kind: "change",
    summary: "Evening orders no longer slip into the next day",
    wrong: "About 14% of orders had the wrong date, and no month matched the books",
    why: "`placed_at` is in UTC, and finance closes the day in Chicago",
    fix: "Convert to the shop's time zone before taking the date",
    ruled_out: "Subtracting six hours, which is wrong for the eight months of daylight saving",
  });
  ana.commit("Test the last hour of the day", { "tests/last_hour.sql": selectFrom("id", "stg_orders") });
  ana.git("switch", "--quiet", "main");
  ana.git("merge", "--quiet", "--no-ff", "--message", "Merge pull request #12 from ana/shop-time", "shop-time");
  ana.git("push", "--quiet", "--tags", "origin", "main");
  ana.quietly(["publish", cents, zones, "--yes", "--push"]);
  ben.git("pull", "--quiet", "--tags");
}

export function notePrivately(ben: Actor): void {
  note(ben, {
    summary: "Guest checkouts all share customer 0",
    why: "The shop writes 0, not null, so one customer seemed to have 9,000 orders",
    evidence: "select count(*) from shop.orders where customer_id = 0",
  });
}
