import fs from "node:fs";
import { expect, test } from "vitest";
import { ClaudeSession } from "../../support/agent.ts";
import { LAUNCHER } from "../../support/sandbox.ts";
import { eventually, solo } from "../../support/scratch.ts";

const [STAGING, MIDDLE, MART] = ["staging/stg_payments", "int_paid_orders", "marts/fct_revenue"].map(
  (name) => `models/${name}.sql`,
);

const PROJECT = {
  "dbt_project.yml": "name: shop\n",
  "models/sources.yml": "sources:\n  - name: shop\n    tables:\n      - name: payments\n      - name: visits\n",
  "models/schema.yml":
    "models:\n  - name: fct_revenue\n    data_tests:\n      - positive:\n          name: never_negative\n",
  "macros/money.sql": "{% macro dollars(x) %}{{ x }} / 100{% endmacro %}\n{% macro euros(x) %}{{ x }}{% endmacro %}\n",
  "tests/adds_up.sql": "select * from {{ ref('fct_revenue') }}\n",
  [STAGING]: "select id, amount, state\nfrom {{ source('shop', 'payments') }}\n",
  "models/staging/stg_visits.sql": "select id from {{ source('shop', 'visits') }}\n",
  [MIDDLE]: "select * from {{ ref('stg_payments') }}\n",
  [MART]: "select {{ dollars('amount') }} as revenue\nfrom {{ ref('int_paid_orders') }}\n",
};

function warehouse(folder = "") {
  const ana = solo();
  ana.commit("Project", Object.fromEntries(Object.entries(PROJECT).map(([path, text]) => [folder + path, text])));
  const note = (summary: string, path: string, ...flags: string[]) =>
    ana.json("note", "--summary", summary, "--why", "We checked.", "--paths", folder + path, ...flags).id;
  return { ana, note };
}

/** Each note of a digest, with where its label says that it is from. */
function told(digest: string) {
  const notes = [...digest.matchAll(/^- ([^.]*).*\n.*?(?:· ((?:up|down)stream[^·]*) ·.*)?$/gm)];
  return notes.map(([, summary, from]) => (from ? `${summary} (${from})` : summary));
}

test("the example of the manual works", () => {
  const { ana } = warehouse();
  const page = fs.readFileSync("docs/dbt.md", "utf8");
  const script = page.match(/^```sh\n([\s\S]*?)^```/m)?.[1];
  const { status, stdout } = ana.exec("sh", [
    "-ec",
    `logbook() { "${process.execPath}" "${LAUNCHER}" "$@"; }\n${script}`,
  ]);
  expect(status).toBe(0);
  const promised = page.match(/(?<=`)(?:Built from|[Uu]pstream:) [^`]+/g) ?? [];
  expect(promised).toHaveLength(3);
  for (const words of promised) expect(stdout).toContain(words);
});

test("a model brings its own notes, then its macros' and the findings upstream, whatever names it", () => {
  const { ana, note } = warehouse("dw/");
  note("Payments arrive late", "models/sources.yml");
  note("Visits are sampled", "models/sources.yml");
  note("The euros are stale", "macros/money.sql");
  note("dollars rounds down", "macros/money.sql", "--kind", "decision");
  note("Renamed a column", STAGING, "--kind", "change");
  note("Views only", "models/staging");
  note("Prices are in cents", STAGING, "--supersedes", note("Prices are in dollars", STAGING));
  const upstream = [
    "dollars rounds down (upstream macro: dollars)",
    "Prices are in cents (upstream: stg_payments)",
    "Payments arrive late (upstream: shop.payments)",
  ];
  const session = new ClaudeSession(ana);
  expect(told(session.read(`dw/${MART}`))).toEqual(upstream);
  expect(session.edit(`dw/${MART}`)).toBe("");

  note("Finance signs it off", MART, "--kind", "decision");
  const all = ["Finance signs it off", ...upstream];
  for (const prompt of ["Why is fct_revenue so high?", "Are the prices in cents in marts/fct_revenue.sql?"])
    expect(told(ana.prompt(prompt)), prompt).toEqual(all);
  for (const output of [
    "Database Error in model fct_revenue (models/marts/fct_revenue.sql)\n  division by zero",
    "Failure in test not_null_fct_revenue_revenue (models/schema.yml)",
    "Failure in test never_negative (models/schema.yml)",
    "1 of 1 FAIL 3 adds_up ...... [FAIL 3 in 0.1s]",
  ])
    expect(told(new ClaudeSession(ana).shell("cd dw && dbt build", 1, output)), output).toEqual(all);
  const ofSource = "Failure in test source_unique_shop_visits_id (models/sources.yml)";
  expect(told(new ClaudeSession(ana).shell("dbt test --project-dir dw | tail", 0, ofSource))).toEqual([
    "Visits are sampled",
  ]);
  expect(
    new ClaudeSession(ana).shell("cd dw && dbt build", 0, "1 of 1 OK created sql view model main.fct_revenue"),
  ).toBe("");
});

test("a finding that names a column in use goes before nearer ones, and an edit hears from downstream", async () => {
  const { ana, note } = warehouse();
  for (let at = 0; at < 7; at++) note(`Aside ${at}`, MIDDLE);
  note("Each amount is in cents", STAGING);
  const digest = new ClaudeSession(ana).read(MART);
  expect(told(digest).at(-1)).toBe("Each amount is in cents (upstream: stg_payments)");
  expect(digest.length).toBeLessThanOrEqual(1500);

  note("The dashboard filters on state", MART);
  note("It sums amount", MART);
  const session = new ClaudeSession(ana);
  expect(told(session.read(STAGING))).toEqual(["Each amount is in cents"]);
  ana.write({ [STAGING]: PROJECT[STAGING].replace("state", "state as status") });
  const tool_input = {
    file_path: ana.path(STAGING),
    old_string: "amount, state",
    new_string: "amount, state as status",
  };
  expect(told(session.context("PostToolUse-Edit", { tool_input }))).toEqual([
    "The dashboard filters on state (downstream: fct_revenue)",
  ]);

  // A literal ref counts at once. One that must be rendered is left to the background.
  ana.write({
    "models/plain.sql": "select 1 from {{ ref('stg_payments') }}",
    "models/built.sql": "{{ ref('stg_' ~ 'payments') }}",
  });
  expect(told(new ClaudeSession(ana).edit("models/plain.sql"))).toEqual([
    "Each amount is in cents (upstream: stg_payments)",
  ]);
  expect(await eventually(() => new ClaudeSession(ana).read("models/built.sql").includes("in cents"))).toBe(true);
  await eventually(() => !fs.readdirSync(ana.path(".git/logbook")).some((name) => name.endsWith(".lock")));
});

test("explain knows versions, sources and unknown parents, and keeps a model whose name a note mistyped", () => {
  const { ana, note } = warehouse();
  ana.write({ "models/all.sql": "{{ ref('stg_' ~ name) }} {{ ref('ads', 'fct_revenue') }}" });
  expect(ana.ok("explain", "all")).toMatch(/Built from ads\.fct_revenue\nA parent is unknown.*ref\('stg_…'\) in all/);
  expect(ana.error(["explain", "stg_"])).toMatchObject({
    status: 3,
    candidates: [STAGING, "models/staging/stg_visits.sql"],
  });
  note("Late", "models/sources.yml:4");
  for (const typed of ["fct_revenue", "models/fct_revenue.sql"]) {
    note(`On ${typed}`, typed);
    const { subject, notes, macros } = ana.json("explain", typed);
    expect(subject).toMatchObject({ type: "model", path: MART });
    expect(notes.map(({ topic }) => topic)).toEqual([`On ${typed}`, "Late"]);
    expect(macros).toMatchObject([{ name: "dollars", path: "macros/money.sql" }]);
  }
  expect(["shop.payments", "shop.visits"].map((name) => ana.json("explain", name).notes.length)).toEqual([1, 0]);

  const depends_on = { nodes: ["model.shop.stg_visits"] };
  const nodes = {
    "model.shop.all": { name: "all", depends_on },
    "model.shop.stg_visits": { name: "stg_visits", depends_on: {} },
  };
  ana.write({ "target/manifest.json": JSON.stringify({ nodes }) });
  expect(ana.json("explain", "all")).toMatchObject({ lineage: [{ name: "stg_visits" }], unknown_parents: [] });
});

test("a report lists the shared notes downstream of the tables, macros and models that a range changes", () => {
  const { ana, note } = warehouse();
  ana.git("push", "--quiet");
  const shared = [note("Feeds the board", MART), note("Bots are kept", "models/staging/stg_visits.sql")];
  ana.ok("publish", ...shared, "--yes");
  note("Private", MIDDLE);
  const after = (change: () => void) => {
    ana.git("checkout", "--quiet", "-B", "work", "main");
    change();
    ana.git("checkout", "--quiet", "main");
    return ana.json("report", "main..work").downstream.map(({ topic, model, distance }) => [topic, model, distance]);
  };
  const edit = (path: string, old: string, text: string) => () =>
    ana.commit("Edit", { [path]: PROJECT[path].replace(old, text) });
  expect(after(edit("macros/money.sql", "euros", "pounds"))).toEqual([]);
  expect(after(edit("macros/money.sql", "100", "100.0"))).toEqual([["Feeds the board", "fct_revenue", 1]]);
  expect(after(edit("models/sources.yml", "visits", "visits\n        identifier: hits"))).toEqual([
    ["Bots are kept", "stg_visits", 1],
  ]);
  const remove = () => {
    ana.git("rm", "--quiet", STAGING);
    ana.git("commit", "--quiet", "--message", "Remove");
  };
  expect(after(remove)).toEqual([["Feeds the board", "fct_revenue", 2]]);
  expect(ana.ok("report", "main..work")).toMatch(/### Notes downstream of this change[\s\S]*Feeds the board/);
});

test("a new worktree goes by the first one's lineage until it has its own", () => {
  const { ana, note } = warehouse("dw/");
  note("Prices are in cents", STAGING);
  const other = ana.sandbox.folder("other");
  ana.git("worktree", "add", "--quiet", other.dir);
  expect(told(new ClaudeSession(other).read(`dw/${MART}`))).toEqual(["Prices are in cents (upstream: stg_payments)"]);
  other.write({ [`dw/${MART}`]: "select 1" });
  expect([other, ana].map((clone) => clone.json("explain", "fct_revenue").lineage.length)).toEqual([0, 3]);
});
