// Tells an agent's shell from a person's, by the variables that each host sets there.

const SIGNS: readonly (readonly [agent: string, variables: readonly string[]])[] = [
  ["claude-code", ["CLAUDECODE", "CLAUDE_CODE_SESSION_ID"]],
  ["codex", ["CODEX_THREAD_ID", "CODEX_SESSION_ID", "CODEX_VERSION"]],
  ["gemini", ["GEMINI_CLI"]],
  ["copilot", ["COPILOT_CLI", "COPILOT_AGENT_SESSION_ID"]],
  ["opencode", ["OPENCODE"]],
  ["cursor", ["CURSOR_AGENT"]],
  ["agent", ["AI_AGENT"]],
];

export const AGENT_VARIABLES = SIGNS.flatMap(([, variables]) => variables);

export function agentOfShell(env: NodeJS.ProcessEnv): string | undefined {
  return SIGNS.find(([, variables]) => variables.some((name) => env[name]))?.[0];
}

const SESSION_VARIABLES = [
  "CLAUDE_CODE_SESSION_ID",
  "CODEX_SESSION_ID",
  "CODEX_THREAD_ID",
  "COPILOT_AGENT_SESSION_ID",
  "CURSOR_CONVERSATION_ID",
  "OPENCODE_SESSION_ID",
];

/** The id that this shell's session has in hook payloads. Gemini CLI's shell has none. */
export function sessionOfShell(env: NodeJS.ProcessEnv): string | undefined {
  return SESSION_VARIABLES.map((name) => env[name]).find(Boolean);
}
