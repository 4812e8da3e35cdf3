// What each real client sets in its shell is enough to know it by, even where that shell has a terminal.
import { expect, test } from "vitest";
import { agentOfShell } from "../../src/hosts/agent-shell.ts";
import { solo } from "../support/scratch.ts";
import { converse } from "./client.ts";
import { claude, codex, copilot, gemini, opencode, pi, qwen } from "./clients.ts";

test.each([claude, codex, gemini, copilot, opencode, qwen, pi])(
  "the shell of $name is known as an agent's",
  async (client) => {
    const { requests } = await converse(client, solo(), "List the variables", [client.shell("printenv")]);
    // The output lies in one or two layers of JSON.
    const variables = [...requests.at(-1).matchAll(/(?:\\n|"|: )([A-Z_]+)=([^\\"]*)/g)];
    const env = Object.fromEntries(variables.map(([, name, value]) => [name, value]));
    expect(agentOfShell(env, () => true)).toBe(client.name);
  },
);
