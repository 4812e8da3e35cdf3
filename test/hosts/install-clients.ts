// Installs the agent clients once, at the versions that the adapters were checked against.
import fs from "node:fs";
import { join } from "node:path";
import { npm } from "../support/npm.ts";
import { CLIENTS_DIR, installRecentNode } from "../support/recent-node.ts";

export const PLATFORM = `${process.platform}-${process.arch}`;

const VERSIONS = {
  [`@anthropic-ai/claude-code-${PLATFORM}`]: "2.1.358",
  "@openai/codex": "0.177.3",
  "@google/gemini-cli": "0.72.0",
  "@github/copilot": "1.0.102",
  [`opencode-${PLATFORM}`]: "1.19.5",
  "@qwen-code/qwen-code": "0.24.4",
  "@earendil-works/pi-coding-agent": "1.11.0",
};

export function installed(path: string) {
  return join(CLIENTS_DIR, "node_modules", path);
}

export default function installClients() {
  fs.mkdirSync(CLIENTS_DIR, { recursive: true });
  installRecentNode();
  const versionOf = (name: string) =>
    fs.existsSync(installed(name)) && JSON.parse(fs.readFileSync(installed(`${name}/package.json`), "utf8")).version;
  if (Object.entries(VERSIONS).every(([name, version]) => versionOf(name) === version)) return;
  fs.writeFileSync(join(CLIENTS_DIR, "package.json"), JSON.stringify({ private: true, dependencies: VERSIONS }));
  npm({ dir: CLIENTS_DIR }, "install", "--ignore-scripts", "--no-audit", "--no-fund");
}
