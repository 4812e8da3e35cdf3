import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join, resolve } from "node:path";

/** Where the programs of the slow tests are kept between runs. */
export const CLIENTS_DIR = resolve(process.env.LOGBOOK_CLIENTS ?? "node_modules/.cache/agent-clients");

const FETCHED = join(CLIENTS_DIR, "node");

/** npm 12 and some clients need a later Node than Logbook does. */
export const RECENT_NODE =
  Number.parseInt(process.versions.node, 10) >= 24 ? process.execPath : join(FETCHED, "bin/node");

export function installRecentNode() {
  if (fs.existsSync(RECENT_NODE)) return;
  const source = ["--override-channels", "--channel", "conda-forge"];
  execFileSync("micromamba", ["create", "--yes", "--quiet", "--prefix", FETCHED, ...source, "nodejs=24"]);
}
