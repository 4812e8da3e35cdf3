// A board of tasks, and one agent session sent through the real hooks.

import { join } from "node:path";
import type { Cast } from "../cast.ts";
import type { Actor } from "../stage.ts";
import { writeLoader } from "./loader.ts";
import { CUSTOMERS_MODEL, growProject, notePrivately, ORDERS_MODEL, selectFrom } from "./project.ts";

function planTasks({ ana, ben }: Cast): void {
  const task = (who: Actor, ...args: string[]): string => who.quietly(["task", ...args]);
  task(ana, "add", "Date orders in the shop's time zone", "--slug", "shop-time", "--tag", "bug", "--status", "done");
  task(ana, "add", "Pick a source of exchange rates", "--slug", "rates");
  task(ana, "block", "rates", "Finance has to choose between two banks");
  task(ana, "add", "Report revenue in euros", "--slug", "euros", "--blocked-by", "rates");
  task(ana, "add", "Make fct_orders incremental", "--slug", "incremental", "--priority", "high");
  task(ana, "start", "incremental");
  const why = ["--why", "Late payments arrive within 72 hours", "--path", ORDERS_MODEL];
  task(ana, "decide", "incremental", "Rebuild the last three days on each run", ...why);
  task(ana, "publish", "shop-time", "rates", "euros", "incremental", "--yes", "--push");
  ben.quietly(["sync"]);
  task(ben, "add", "Count guest checkouts separately", "--tag", "customers");
}

function workWithAgent(ben: Actor): void {
  const hook = (event: string, fields: object): string =>
    ben.quietly(["hook", "claude-code", event], JSON.stringify({ session_id: "guests", cwd: ben.root, ...fields }));
  const shell = (command: string): object => ({ tool_name: "Bash", tool_input: { command } });
  const test = shell("dbt test --select dim_customers");
  hook("SessionStart", { source: "startup" });
  hook("UserPromptSubmit", { prompt: "Why does dim_customers differ from stg_orders?" });
  hook("PostToolUseFailure", { ...test, error: "Exit code 1" });
  hook("PostToolUse", { tool_name: "Edit", tool_input: { file_path: join(ben.root, CUSTOMERS_MODEL) } });
  hook("PostToolUse", test);
  const subject = "Leave guests out of dim_customers";
  const sql = `${selectFrom("id; count(*) as orders", "stg_customers", "stg_orders")}where id <> 0\n`;
  const commit = ben.commit(subject, { [CUSTOMERS_MODEL]: sql });
  hook("PostToolUse", { ...shell("git commit"), tool_response: { stdout: `[main ${commit.slice(0, 7)}] ${subject}` } });
}

/** Goes on off stage, until each view of the viewer has something to show in Ben's clone. */
export function furnish(cast: Cast): void {
  growProject(cast);
  writeLoader(cast);
  cast.ben.git("pull", "--quiet");
  planTasks(cast);
  workWithAgent(cast.ben);
  notePrivately(cast.ben);
}
