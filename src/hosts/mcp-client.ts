// Tells the host from the name that it gives an MCP server, such as `codex-mcp-client`.

const HOSTS = ["claude-code", "codex", "gemini", "copilot", "opencode", "cursor"];

export function agentOfClient(name: string): string | undefined {
  return HOSTS.find((host) => name.toLowerCase().includes(host));
}
