// Tells an agent's shell from a person's, by the variables that each host sets there.

/** Some hosts set another's variables as well as their own, and come before it. `NAME=value` needs that value. */
const SIGNS: readonly (readonly [agent: string, variables: readonly string[]])[] = [
  ["amp", ["AGENT=amp", "AMP_CURRENT_THREAD_ID"]],
  ["qwen-code", ["QWEN_CODE"]],
  ["antigravity", ["ANTIGRAVITY_AGENT"]],
  ["claude-code", ["CLAUDECODE", "CLAUDE_CODE_CHILD_SESSION", "CLAUDE_CODE_SESSION_ID"]],
  // Not CODEX_VERSION, with which many a container image pins its client.
  ["codex", ["CODEX_THREAD_ID", "CODEX_SESSION_ID", "CODEX_SANDBOX", "CODEX_SANDBOX_NETWORK_DISABLED", "CODEX_CI"]],
  ["gemini", ["GEMINI_CLI"]],
  ["copilot", ["COPILOT_CLI", "COPILOT_AGENT_SESSION_ID", "COPILOT_AGENT"]],
  ["opencode", ["OPENCODE", "OPENCODE_SESSION_ID"]],
  ["cursor", ["CURSOR_AGENT"]],
  // These two type into a terminal that they open, and nothing shows when a person types there instead.
  ["cline", ["CLINE_ACTIVE"]],
  ["roo-code", ["ROO_ACTIVE"]],
  ["goose", ["GOOSE_TERMINAL", "AGENT=goose"]],
  ["augment", ["AUGMENT_AGENT"]],
  ["crush", ["CRUSH=1", "AGENT=crush"]],
  ["kiro", ["AGENT_CONTEXT_OUT"]],
  ["pi", ["PI_CODING_AGENT"]],
  ["agent", ["AI_AGENT"]],
];

export const AGENT_VARIABLES = SIGNS.flatMap(([, signs]) => signs.map((sign) => sign.replace(/=.*/, "")));

export function agentOfShell(env: NodeJS.ProcessEnv, hasTerminal = isOnTerminal): string | undefined {
  const isSet = (sign: string): boolean => {
    const [name = "", value] = sign.split("=");
    if (!env[name] || (name === "CLAUDECODE" && isEditorTerminal(env, hasTerminal))) return false;
    return value === undefined || env[name] === value;
  };
  return SIGNS.find(([, signs]) => signs.some(isSet))?.[0];
}

/**
 * Claude Code's editor extensions set CLAUDECODE in a person's terminal too. The client itself, even one too old to
 * set CLAUDE_CODE_CHILD_SESSION, hands on CLAUDE_CODE_ENTRYPOINT, and gives a command no terminal but through tmux.
 */
function isEditorTerminal(env: NodeJS.ProcessEnv, hasTerminal: () => boolean): boolean {
  return !env.CLAUDE_CODE_ENTRYPOINT && !env.TMUX && hasTerminal();
}

function isOnTerminal(): boolean {
  return process.stdin.isTTY === true || process.getBuiltinModule("node:tty").isatty(2);
}

const SESSION_VARIABLES = [
  "CLAUDE_CODE_SESSION_ID",
  "CODEX_SESSION_ID",
  "CODEX_THREAD_ID",
  "COPILOT_AGENT_SESSION_ID",
  "CURSOR_CONVERSATION_ID",
  "OPENCODE_SESSION_ID",
  "QWEN_CODE_SESSION_ID",
  "PI_SESSION_ID",
];

/** The id that this shell's session has in hook payloads. Gemini CLI's shell has none. */
export function sessionOfShell(env: NodeJS.ProcessEnv): string | undefined {
  return SESSION_VARIABLES.map((name) => env[name]).find(Boolean);
}

/** Each host, and the name that it gives an MCP server, such as `codex-mcp-client`. */
const CLIENTS = Object.entries({
  "claude-code": /claude-code/i,
  codex: /codex/i,
  gemini: /gemini/i,
  copilot: /copilot/i,
  opencode: /opencode/i,
  cursor: /cursor/i,
  vscode: /visual studio code/i,
  antigravity: /antigravity/i,
  "qwen-code": /qwen/i,
  pi: /^pi\b/i,
});

export function agentOfClient(name: string): string | undefined {
  return CLIENTS.find(([, pattern]) => pattern.test(name))?.[0];
}
