import fs from "node:fs";
import os from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { columnsChanged, columnsUsed } from "../../src/recall/dbt/columns.ts";
import { failuresIn } from "../../src/recall/dbt/failures.ts";
import { buildGraph } from "../../src/recall/dbt/read/graph.ts";
import { findProjects } from "../../src/recall/dbt/read/projects.ts";
import { subjectsOf } from "../../src/recall/dbt/subjects.ts";
import { savedForms } from "../support/saved-forms.ts";

/** `newer` are the files that were written after the manifest. */
function graphOf(texts: Record<string, string>, manifest?: object | string, newer: string[] = []) {
  const root = fs.mkdtempSync(join(os.tmpdir(), "logbook-dbt-"));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  fs.mkdirSync(join(root, "target"));
  if (manifest)
    fs.writeFileSync(
      join(root, "target/manifest.json"),
      typeof manifest === "string" ? manifest : JSON.stringify(manifest),
    );
  const all = Object.keys(texts);
  const files = {
    tree: "",
    paths: all.filter((path) => !path.includes("dbt_packages")),
    versionOf: (path) => (path in texts ? "1" : undefined),
    textOf: (path) => (texts[path] ?? "").replace(/^\uFEFF/, ""),
    isNewerThan: (path) => newer.includes(path),
    ignoredIn: (folder, isDeep) => {
      const inside = all.filter((path) => path.startsWith(`${folder}/`));
      return isDeep
        ? inside
        : [...new Set(inside.map((path) => `${folder}/${path.slice(folder.length).split("/")[1]}`))];
    },
  };
  const { nodes, faults } = buildGraph({ root } as never, files, findProjects(files), (_key, _version, work) => work());
  return { nodes, faults, at: (id: string) => nodes.find((node) => node.id === id) };
}

const MACROS = `
{# {% macro pick() %}{{ ref('c') }}{% endmacro %} #}
{% macro pick(name, other='b') %} {{ ref(name) }} {{ ref(other) }} {% endmacro %}
{% macro names() %}{{ return(fromjson('["a", "b"]')) }}{% endmacro %}
{% macro outer() %}{{ adapter.dispatch('inner', 'shop')() }}{% endmacro %}
{% macro snowflake__inner() %}{{ ref('c') }}{% endmacro %}
{% macro default__inner() %}{{ ref('a') }}{% endmacro %}
{% macro wrap(address=0xa0ff, big=1e18) %}{{ caller() }}{% endmacro %}
{% macro again() %}{{ again() }}{% endmacro %}`;

const SHOP = {
  "dbt_project.yml": `name: shop\nvars:\n  first: a\n  late: "{{ ref('c') }}"\n  shop:\n    both: [a, b]\n`,
  "macros/all.sql": MACROS,
  "models/a.sql": "select 1",
  "models/b.sql": "select 1",
  "models/c.sql": "select 1",
};

describe("a model's parents, with no manifest", () => {
  test.each([
    ["{{ ref('a') }} -- {{ ref(\"b\") }} {# {{ ref('c') }} #}", "a b"],
    ["{% raw %}{{ ref('a') }}{% endraw %} select ref('b') {{ 'ref(\"c\")' }}", ""],
    ["{{ pick('a') }}", "a b"],
    ["{{ shop.pick(other='c', name='a') }}", "a c"],
    ["{{ outer() }}", "a"],
    ["{% for name in names() %}{{ ref(name) }}{% endfor %}", "a b"],
    ["{% for name in ('a', 'b', 'c',) if name != 'b' %}{{ ref(name) }}{% endfor %}", "a c"],
    ["{% set all = [] %}{% do all.append('C' | lower) %}{%+ set x = all[0] +%}{{ ref(x) }}", "c"],
    ["{% for key, on in {'a': true, 'b': false}.items() %}{{ ref(key) if on }}{% endfor %}", "a"],
    ["{% set name %}{{ '%s' % 'x_b'.split('_')[-1] }}{% endset %}{{ ref(name) }} {{ '\\d' }}", "b"],
    ["{% set ns = namespace(n='a') %}{% for x in 'bc' %}{% set ns.n = x %}{% break %}{% endfor %}{{ ref(ns.n) }}", "b"],
    ["{{ ref(var('first')) }} {{ var('late') }} {{ ref(var('both')[1]) }}", "a c b"],
    ["{{ ref(var('unset', 'b')) }} {{ ref(env_var('HOME', 'c')) }}", "b c"],
    [
      "{% if target.name == 'ci' %}{{ ref('a') }}{% elif execute %}{{ ref('b') }}{% else %}{{ ref('c') }}{% endif %}",
      "c",
    ],
    ["{% if target.type == 'duckdb' %}{{ ref('a') }}{% else %}{{ ref('b') }}{% endif %}", "a b"],
    ["{{ dbt_utils.star(ref('a')) }} {% call wrap() %}{{ ref('b') }}{% endcall %}", "a b"],
    ["{{ config(post_hook=\"delete from {{ ref('a') }}\") }}", "a"],
    ["{% if none is not sameas false and 1 is not eq 2 and 1 is ne(2) %}{{ ref('a') }}{% endif %}", "a"],
    ["{% if 1 is not equalto 1 or 1 is not ne 2 %}{{ ref('a') }}{% endif %}", ""],
    ["{% if missing is defined or none is sameas false %}{{ ref('a') }}{% endif %}", ""],
  ])("%s", (sql, parents) => {
    const model = graphOf({ ...SHOP, "models/m.sql": sql }).at("models/m.sql");
    expect(model?.parents.join(" ").replace(/models\/|\.sql/g, "")).toBe(parents);
    expect(model?.unknown).toEqual([]);
  });

  test.each([
    ["{{ ref('stg_' ~ name) }}", "ref('stg_…')"],
    ["{{ source('shop', var('table')) }}", "source('shop', …)"],
    ["{% for t in run_query('x').rows %}{{ ref('stg_' + t[0]) }}{% endfor %}", "ref('stg_…')"],
    ["{% set n = 'a' %}{% if target.type == 'x' %}{% set n = 'b' %}{% endif %}{{ ref(n) }}", "ref(…)"],
    ["{{ ref(''.constructor.name) }}", "ref(…)"],
    ["{{ ref('stg_' ~ name) }} {% if %}", "ref(…)"],
    ["{{ again() }}", "ref(…)"],
    ["{% for a in range(5000) %}{% for b in range(5000) %}{{ range(5000) }}{% endfor %}{% endfor %}", "ref(…)"],
    [
      "{% set n = namespace(s='a') %}{% for a in range(99) %}{% set n.s = n.s ~ n.s %}{% endfor %}{{ ref(n.s) }}",
      "ref('…')",
    ],
  ])("%s has an unknown parent, and none is made up", (sql, call) => {
    const { at, nodes } = graphOf({ ...SHOP, "models/m.sql": sql });
    expect(at("models/m.sql")).toMatchObject({ parents: [], unknown: [call] });
    expect(nodes.filter(({ path }) => !path)).toEqual([]);
  });

  test("versions, snapshots, seeds and Python, however the YAML was saved", () => {
    const yaml = [
      "models:\n  - name: dim_users\n    latest_version: 2\n    versions:\n      - v: 1\n      - v: 2",
      "      - {v: 3, defined_in: next_users}\nsnapshots:\n  - name: users_daily\n    relation: source('app', 'users')",
      "sources:\n  - name: app\n    tables:\n      - name: users\n",
    ].join("\n");
    for (const form of [yaml, ...savedForms(yaml)]) {
      const { at, faults } = graphOf({
        ...SHOP,
        "models/schema.yml": form,
        ...Object.fromEntries(["dim_users_v1", "dim_users_v2", "next_users"].map((name) => [`models/${name}.sql`, ""])),
        "snapshots/history.sql":
          "{% snapshot one %}{{ ref('a') }}{% endsnapshot %}\n{% snapshot two %}{{ ref('b') }}{% endsnapshot %}",
        "seeds/codes.csv": "",
        "models/m.sql": "{{ ref('dim_users', v=1) }} {{ ref('dim_users') }} {{ ref('dim_users', version='3') }}",
        "models/p.py":
          "# dbt.ref('a')\ndef model(dbt, s):\n  return dbt.ref('two'), dbt.ref('users_daily'), dbt.ref('codes')",
      });
      const parents = (id: string) => at(id)?.parents.map((parent) => at(parent)?.name);
      expect(parents("models/m.sql"), form).toEqual(["dim_users_v1", "dim_users_v2", "dim_users_v3"]);
      expect(parents("models/p.py")).toEqual(["two", "users_daily", "codes"]);
      expect(parents("snapshots/history.sql#two")).toEqual(["b"]);
      expect(parents("models/schema.yml#users_daily")).toEqual(["app.users"]);
      expect(faults).toEqual([]);
    }
  });

  test("a name means its own project's model, and a package's name means the package's", () => {
    const { at } = graphOf({
      "one/dbt_project.yml": "name: one",
      "one/packages.yml": "packages:\n  - local: ../base",
      "one/models/orders.sql": "",
      "one/models/old/twin.sql": "{{ config(enabled=false) }}",
      "one/models/twin.sql": "",
      "one/models/m.sql": [
        "'ads', 'orders'",
        "'crm', 'orders'",
        "'two', 'orders'",
        "'orders'",
        "'days'",
        "'alone'",
        "'twin'",
      ]
        .map((args) => `{{ ref(${args}) }}`)
        .join(),
      "one/dbt_packages/crm/dbt_project.yml": "name: crm",
      "one/dbt_packages/crm/models/orders.sql": "{{ ref('days') }}",
      "two/dbt_project.yml": "name: two",
      "two/models/orders.sql": "",
      "two/models/alone.sql": "{{ ref('orders') }}",
      "base/dbt_project.yml": "name: base",
      "base/models/days.sql": "",
    });
    expect(at("one/models/m.sql")?.parents).toEqual([
      ...["ads.orders", "one/dbt_packages/crm/models/orders.sql", "two/models/orders.sql", "one/models/orders.sql"],
      ...["base/models/days.sql", "alone", "one/models/twin.sql"],
    ]);
    expect(at("ads.orders")).toMatchObject({ name: "orders", package: "ads", path: null });
    expect(at("one/dbt_packages/crm/models/orders.sql")?.parents).toEqual(["base/models/days.sql"]);
    expect(at("two/models/alone.sql")?.parents).toEqual(["two/models/orders.sql"]);
  });
});

describe("a manifest", () => {
  const SQL = "select *\nfrom {{ ref(var('table')) }} {{ helper() }}";
  const HELPER = "{% macro helper() %}{# why #}{% endmacro %}";
  const texts = { ...SHOP, "models/m.sql": SQL, "macros/helper.sql": HELPER };
  const node = (name: string, nodes: string[] = [], more = {}) => ({
    name,
    original_file_path: `models\\${name}.sql`,
    depends_on: { nodes },
    ...more,
  });
  const manifest = (raw_code: string) => ({
    nodes: {
      "model.shop.a": node("a"),
      "model.shop.m": node("m", ["model.ads.clicks", "model.shop.a"], { raw_code }),
      "model.ads.clicks": node("clicks", ["source.ads.api.clicks"]),
      "test.shop.unique_m": node("unique_m", ["model.shop.m"]),
    },
    sources: { "source.ads.api.clicks": node("clicks", [], { source_name: "api" }) },
    macros: { "macro.shop.helper": { name: "helper", original_file_path: "macros/helper.sql", macro_sql: HELPER } },
  });
  const SEEN = ["ads.clicks", "models/a.sql"];
  const [MODEL, MACRO] = ["models/m.sql", "macros/helper.sql"];

  test.each([
    ["is true of a file that it has seen", SQL, {}, [], SEEN],
    [
      "is true of one that was only checked out again, with CRLF",
      SQL,
      { [MODEL]: SQL.replace("\n", "\r\n") },
      [MODEL],
      SEEN,
    ],
    ["gives way to an edit, even an older one", SQL, { [MODEL]: "{{ ref('b') }}" }, [], ["models/b.sql"]],
    ["with no code in it is true of an older file", "--placeholder--", {}, [], SEEN],
    [
      "with no code in it gives way to a newer one",
      "--placeholder--",
      { [MODEL]: "{{ ref('b') }}" },
      [MODEL],
      ["models/b.sql"],
    ],
    [
      "only fills the gaps once a macro has changed",
      SQL,
      { [MACRO]: "{% macro helper() %}{{ ref('c') }}{% endmacro %}" },
      [],
      ["models/c.sql", ...SEEN],
    ],
  ])("%s", (_title, code, edits, newer, parents) => {
    expect(graphOf({ ...texts, ...edits }, manifest(code), newer).at(MODEL)?.parents).toEqual(parents);
  });

  test("leads through packages, and one that is cut short is named and passed over", () => {
    const whole = JSON.stringify(manifest(SQL), null, 2);
    const { at } = graphOf(texts, `\uFEFF${whole.replaceAll("\n", "\r\n")}\n`);
    expect(at("ads.clicks")?.parents).toEqual(["api.clicks"]);
    expect(at(MODEL)).toMatchObject({ unknown: [], macros: ["macros/helper.sql#helper"] });
    for (const broken of [whole.slice(0, 400), "<html>"]) {
      const { faults, at: then } = graphOf(texts, broken);
      expect(faults).toEqual([expect.stringContaining("target/manifest.json cannot be read")]);
      expect(then(MODEL)).toMatchObject({ parents: [], unknown: ["ref(…)"] });
    }
  });
});

test.each([
  ["Orders arrive late", "Unlike customers", [], "shop.orders crm.orders"],
  ["crm.orders has duplicates", "", [], "crm.orders"],
  ["Duplicates", "In the shop, orders.id repeats", [], "shop.orders"],
  ["order_items are in cents", "", [], "shop.order_items"],
  ["The CRM loads at night", "", [], "crm.orders"],
  ["Sorted by name", "", [], ""],
  ["Late", "", [6], "shop.customers"],
])("a note on a file of sources that says %j and %j, on lines %j, is about %j", (summary, why, lines, names) => {
  const tables = (...all: string[]) => `    tables:\n${all.map((name) => `      - name: ${name}\n`).join("")}`;
  const yaml = `sources:\n  - name: shop\n${tables("orders", "order_items", "customers")}  - name: crm\n${tables("orders")}`;
  const { nodes } = graphOf({ "dbt_project.yml": "name: shop", "models/s.yml": yaml });
  const ranges = lines.map((line) => ({ path: "models/s.yml", start: line, end: line }));
  expect(
    subjectsOf({ topic: "", body: { summary, why } }, ranges, nodes)
      .map(({ name }) => name)
      .join(" "),
  ).toBe(names);
});

test("a model's columns are not its keywords, tables, functions or comments", () => {
  const sql = `{{ config(materialized='table') }} with paid as (select o.id, {{ dollars('amount') }} as "Total" -- tax
    from {{ ref('stg_orders') }} o where status = 'shipped') select coalesce(total, 0) from paid`;
  expect([...columnsUsed(sql)]).toEqual(["id", "amount", "total", "status"]);
});

test.each([
  ["select id, amount from t", "select id, amount / 100 as amount from t", "amount"],
  ["select id, amount from t", "select\n  id,\n  AMOUNT, -- cents\n  tax\nfrom t where id > 0", ""],
  ["select a as paid_at, round(b, 2) as fee from t", "select a as paid_on, round(b, 2) as fee from t", "paid_at"],
  [
    "select case when x then 'a' end as state, id from t",
    "select case when x then 'b' end as state, id from t",
    "state",
  ],
  [
    "with c as (select x as net from t) select net + 1 as gross, id from c",
    "with c as (select y as net from t) select net + 1 as gross, id from c",
    "net gross",
  ],
])("from %j to %j, the columns that change are %j", (before, after, columns) => {
  expect([...columnsChanged(before, after)].join(" ")).toBe(columns);
});

test.each([
  [
    "\u001b[31mDatabase Error in model fct_orders (models\\fct_orders.sql)\u001b[0m",
    "model fct_orders models/fct_orders.sql",
  ],
  ["Failure in test not_null_orders_id (models/schema.yml)", "test not_null_orders_id models/schema.yml"],
  ["2 of 5 ERROR creating sql table model main.dim_users_v2 ....... [ERROR in 0.1s]", "model dim_users_v2"],
  ["3 of 5 FAIL 12 unique_orders_id ......... [FAIL 12 in 0.03s]", "test unique_orders_id"],
  ["4 of 5 FAIL 1 orders::sums_up ......... [FAIL 1 in 0.03s]", "model orders"],
  ["    Failed [  1.74s] test  main_dbt_test__audit.unique_orders_id", "test unique_orders_id"],
  ["    Failed [  0.20s] model main.orders (view)", "model orders"],
  ["Model 'model.shop.orders' (models/orders.sql) depends on a node named 'x'", "model orders models/orders.sql"],
  ["1 of 5 OK created sql view model main.a\n2 of 5 WARN 1 b ... [WARN 1]\nDone. PASS=1 ERROR=0 SKIP=0", ""],
])("dbt's line %j tells of %j", (line, told) => {
  const words = failuresIn(line).flatMap(({ isTest, name, file }) =>
    [isTest ? "test" : "model", name, file ?? []].flat(),
  );
  expect(words.join(" ")).toBe(told);
});
