// How each client is kept offline, started, and told to use its tools.
import fs from "node:fs";
import { RECENT_NODE } from "../support/recent-node.ts";
import type { Folder } from "../support/sandbox.ts";
import type { Client } from "./client.ts";
import { installed, PLATFORM } from "./install-clients.ts";

/** Logbook's setup may have written to the same file. */
function addSettings(home: Folder, name: string, settings: object) {
  const before = fs.existsSync(home.path(name)) ? JSON.parse(home.read(name)) : {};
  home.write({ [name]: JSON.stringify({ ...before, ...settings }) });
}

export const claude: Client = {
  name: "claude-code",
  program: [installed(`@anthropic-ai/claude-code-${PLATFORM}/claude`)],
  configure: (home, url) => ({
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: "unused",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_AUTOUPDATER: "1",
    CLAUDE_CODE_TMPDIR: home.dir,
  }),
  headless: (prompt) => ["-p", prompt, "--permission-mode", "acceptEdits", "--allowedTools", "Bash"],
  read: (file_path) => ({ name: "Read", input: { file_path } }),
  write: (file_path, content) => ({ name: "Write", input: { file_path, content } }),
  shell: (command) => ({ name: "Bash", input: { command } }),
  mcp: (tool, input) => ({ name: `mcp__logbook__${tool}`, input }),
};

function codexCall(tool: string, input: object | string) {
  return { name: "exec", input: `text(await tools.${tool}(${JSON.stringify(input)}))` };
}

export const codex: Client = {
  name: "codex",
  program: [process.execPath, installed("@openai/codex/bin/codex.js")],
  configure(home, url) {
    const settings = `model_provider = "scripted"
check_for_update_on_startup = false
[analytics]
enabled = false
[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
`;
    // The client adds to this file when it installs a plugin.
    const before = fs.existsSync(home.path(".codex/config.toml")) ? home.read(".codex/config.toml") : settings;
    home.write({ ".codex/config.toml": before.replace(/^base_url = .*/m, `base_url = "${url}/v1"`) });
    return { SCRIPTED_KEY: "unused" };
  },
  headless: (prompt) => ["exec", "--trust", "--dangerously-bypass-hook-trust", prompt],
  read: (path) => codexCall("exec_command", { cmd: `cat ${path}` }),
  write: (path, content) =>
    codexCall("apply_patch", `*** Begin Patch\n*** Add File: ${path}\n+${content}\n*** End Patch`),
  shell: (cmd) => codexCall("exec_command", { cmd, yield_time_ms: 30_000 }),
  mcp: (tool, input) => codexCall(`mcp__logbook__${tool.replaceAll("-", "_")}`, input),
};

export const gemini: Client = {
  name: "gemini",
  program: [process.execPath, installed("@google/gemini-cli/bundle/gemini.js")],
  configure(home, url) {
    const settings = {
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
      experimental: { worktrees: true },
      general: { enableAutoUpdate: false },
    };
    addSettings(home, ".gemini/settings.json", settings);
    return { GEMINI_API_KEY: "unused", GOOGLE_GEMINI_BASE_URL: url, GEMINI_CLI_TRUST_WORKSPACE: "true" };
  },
  headless: (prompt) => ["-y", "-m", "gemini-2.5-pro", "-p", prompt],
  read: (file_path) => ({ name: "read_file", input: { file_path } }),
  write: (file_path, content) => ({ name: "write_file", input: { file_path, content } }),
  shell: (command) => ({ name: "run_shell_command", input: { command } }),
  mcp: (tool, input) => ({ name: `mcp_logbook_${tool}`, input }),
};

export const copilot: Client = {
  name: "copilot",
  program: [installed(`@github/copilot-${PLATFORM}/copilot`)],
  configure: (_home, url) => ({
    COPILOT_OFFLINE: "true",
    COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
    COPILOT_PROVIDER_API_KEY: "unused",
    COPILOT_MODEL: "gpt-4.1",
    COPILOT_ALLOW_ALL: "true",
  }),
  headless: (prompt) => ["-p", prompt, "--allow-all-tools"],
  read: (path) => ({ name: "view", input: { path } }),
  write: (path, file_text) => ({ name: "create", input: { path, file_text } }),
  shell: (command) => ({ name: "bash", input: { command, description: "Run it" } }),
  mcp: (tool, input) => ({ name: `logbook-${tool}`, input }),
};

export const opencode: Client = {
  name: "opencode",
  program: [installed(`opencode-${PLATFORM}/bin/opencode`)],
  configure(home, url) {
    const options = { baseURL: `${url}/v1`, apiKey: "unused" };
    const scripted = { npm: "@ai-sdk/openai-compatible", options, models: { model: {} } };
    home.write({
      ".config/opencode/opencode.json": JSON.stringify({ model: "scripted/model", provider: { scripted } }),
    });
    return {
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
      npm_config_offline: "true",
    };
  },
  headless: (prompt) => ["run", prompt],
  read: (filePath) => ({ name: "read", input: { filePath } }),
  write: (filePath, content) => ({ name: "write", input: { filePath, content } }),
  shell: (command) => ({ name: "bash", input: { command, description: "Run it" } }),
  mcp: (tool, input) => ({ name: `logbook_${tool}`, input }),
};

export const qwen: Client = {
  name: "qwen-code",
  program: [RECENT_NODE, installed("@qwen-code/qwen-code/cli-entry.js")],
  configure(home, url) {
    const settings = { privacy: { usageStatisticsEnabled: false }, general: { enableAutoUpdate: false } };
    addSettings(home, ".qwen/settings.json", settings);
    return { OPENAI_API_KEY: "unused", OPENAI_BASE_URL: `${url}/v1`, OPENAI_MODEL: "scripted" };
  },
  headless: (prompt) => ["--yolo", "--auth-type", "openai", "-p", prompt],
  read: (file_path) => ({ name: "read_file", input: { file_path } }),
  write: (file_path, content) => ({ name: "write_file", input: { file_path, content } }),
  shell: (command) => ({ name: "run_shell_command", input: { command } }),
  mcp: (tool, input) => ({ name: `mcp__logbook__${tool}`, input }),
};

export const pi: Client = {
  name: "pi",
  program: [RECENT_NODE, installed("@earendil-works/pi-coding-agent/dist/bundle/cli.js")],
  configure(home, url) {
    const scripted = { baseUrl: `${url}/v1`, api: "openai-completions", apiKey: "unused", models: [{ id: "model" }] };
    addSettings(home, ".pi/agent/models.json", { providers: { scripted } });
    return { PI_OFFLINE: "1" };
  },
  headless: (prompt) => ["--approve", "--model", "scripted/model", "-p", prompt],
  read: (path) => ({ name: "read", input: { path } }),
  write: (path, content) => ({ name: "write", input: { path, content } }),
  shell: (command) => ({ name: "bash", input: { command } }),
  mcp: (tool, input) => ({ name: `mcp__logbook__${tool.replaceAll("-", "_")}`, input }),
};
