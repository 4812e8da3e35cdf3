import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { PROJECT, type Sandbox } from "./sandbox.ts";

/** The smart HTTP address of the sandbox's remote. The server is a process of its own, because the tests block. */
export async function serveOverHttp(sandbox: Sandbox, login = "") {
  const script = join(PROJECT, "test/support/git-http-server.mjs");
  const server = spawn(process.execPath, [script, sandbox.dir, login], { env: sandbox.env });
  onTestFinished(() => void server.kill());
  const [port] = await once(server.stdout, "data");
  return `http://127.0.0.1:${Number(port)}/remote.git`;
}
