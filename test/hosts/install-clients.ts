// Installs the agent clients once, at the versions that the adapters were checked against.
import fs from "node:fs";
import { join, resolve } from "node:path";
import { npm } from "../support/npm.ts";

const CLIENTS_DIR = resolve(process.env.LOGBOOK_CLIENTS ?? "node_modules/.cache/agent-clients");
export const PLATFORM = `${process.platform}-${process.arch}`;

const VERSIONS = {
  [`@anthropic-ai/claude-code-${PLATFORM}`]: "2.1.358",
  "@openai/codex": "0.177.3",
  "@google/gemini-cli": "0.72.0",
  "@github/copilot": "1.0.102",
  [`opencode-${PLATFORM}`]: "1.19.5",
};

export function installed(path: string) {
  return join(CLIENTS_DIR, "node_modules", path);
}

export default function installClients() {
  fs.mkdirSync(CLIENTS_DIR, { recursive: true });
  fs.writeFileSync(join(CLIENTS_DIR, "package.json"), JSON.stringify({ private: true, dependencies: VERSIONS }));
  npm({ dir: CLIENTS_DIR }, "install", "--ignore-scripts", "--no-audit", "--no-fund");
}
