// Runs a real client, headless, against the scripted model.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { Folder } from "../support/sandbox.ts";
import { scriptedModel, type ToolCall } from "./model.ts";

export interface Client {
  /** Its name for `logbook setup --agent`. */
  name: string;
  program: string[];
  /** Points it at the model, and returns its variables. */
  configure(home: Folder, url: string): Record<string, string>;
  headless(prompt: string): string[];
  read(path: string): ToolCall;
  write(path: string, content: string): ToolCall;
  shell(command: string): ToolCall;
  mcp(tool: string, input: object): ToolCall;
}

/** `requests[n]` is what the model was sent after n calls. */
export async function runClient(client: Client, clone: Folder, args: string[], script: ToolCall[] = []) {
  const { requests, url } = await scriptedModel(script);
  const { sandbox } = clone;
  const env = { ...sandbox.env, PWD: clone.dir, ...client.configure(sandbox.folder("home"), url) };
  const [program, ...first] = client.program;
  const run = promisify(execFile)(program, [...first, ...args], { cwd: clone.dir, env, timeout: 240_000 });
  run.child.stdin?.end();
  return { stdout: (await run).stdout, requests };
}

export function converse(client: Client, clone: Folder, prompt: string, script: ToolCall[]) {
  return runClient(client, clone, client.headless(prompt), script);
}
