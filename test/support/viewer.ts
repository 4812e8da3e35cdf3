// A running `logbook serve`, and requests to it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { type IncomingMessage, type RequestOptions, request } from "node:http";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { type Folder, LAUNCHER } from "./sandbox.ts";

export type Viewer = Awaited<ReturnType<typeof serve>>;

export async function serve(folder: Folder, { args = ["serve"], env = {}, launcher = LAUNCHER } = {}) {
  const child = spawn(process.execPath, [launcher, ...args], { ...folder.spawnOptions({ env }), stdio: "pipe" });
  const stderr = text(child.stderr);
  const ended = once(child, "close");
  const [url] = await Promise.race([
    once(createInterface(child.stdout), "line"),
    ended.then(async () => Promise.reject(new Error(`The viewer did not start: ${await stderr}`))),
  ]);
  /** Not `fetch`, which may not set Host. */
  const get = async (path: string, options: RequestOptions = {}, body?: string) => {
    const [response] = (await once(
      request(new URL(path, url), { agent: false, ...options }).end(body),
      "response",
    )) as [IncomingMessage];
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  };
  return {
    url: String(url),
    get,
    async ask(name: string, params: Record<string, string> = {}) {
      return JSON.parse((await get(`api/${name}?${new URLSearchParams(params)}`)).body);
    },
    /** As the page sends it, but for `changed` headers. */
    async post(name: string, body: unknown, changed: Record<string, string | undefined> = {}) {
      const all = { origin: new URL(url).origin, "content-type": "application/json", ...changed };
      const headers = Object.fromEntries(Object.entries(all).filter(([, value]) => value));
      const reply = await get(`api/${name}`, { method: "POST", headers }, JSON.stringify(body));
      return { status: reply.status, json: reply.body.startsWith("{") ? JSON.parse(reply.body) : undefined };
    },
    async stop() {
      child.kill("SIGINT");
      return { status: (await ended)[0], stderr: await stderr };
    },
  };
}
