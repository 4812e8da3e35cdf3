// Installs code-server, which is VS Code with its agent, served to a browser.
import fs from "node:fs";
import { join } from "node:path";
import { npm } from "../support/npm.ts";
import { CLIENTS_DIR, installRecentNode } from "../support/recent-node.ts";

const FOLDER = join(CLIENTS_DIR, "vscode");
const PACKAGE = join(FOLDER, "node_modules/code-server");

export const CODE_SERVER = join(PACKAGE, "out/node/entry.js");

export default function install() {
  const editor = join(PACKAGE, "lib/vscode");
  if (fs.existsSync(join(editor, "node_modules/.package-lock.json"))) return;
  fs.mkdirSync(FOLDER, { recursive: true });
  installRecentNode();
  fs.writeFileSync(join(FOLDER, "package.json"), JSON.stringify({ dependencies: { "code-server": "4.139.1" } }));
  // It runs without the native modules that its scripts would compile.
  for (const dir of [FOLDER, editor])
    npm({ dir }, "install", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund");
}
