// The SDK's own client, connected to the built server.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import { type Folder, LAUNCHER } from "./sandbox.ts";

export async function connect(
  folder: Folder,
  { env = {}, args = [LAUNCHER, "mcp"], client = new Client({ name: "test", version: "1" }) } = {},
) {
  const launch = { command: process.execPath, args, cwd: folder.dir };
  await client.connect(new StdioClientTransport({ ...launch, env: { ...folder.sandbox.env, ...env } }));
  onTestFinished(() => client.close());
  const answer = async (name: string, args: object, expectsError: boolean): Promise<string> => {
    const { content, isError = false } = await client.callTool({ name, arguments: { ...args } });
    const text = content.map((block) => block.text).join("\n");
    if (isError !== expectsError) throw new Error(`${name} ${isError ? "failed" : "did not fail"}: ${text}`);
    return text;
  };
  return {
    client,
    ok: (name: string, args: object = {}) => answer(name, args, false),
    error: (name: string, args: object = {}) => answer(name, args, true),
  };
}
