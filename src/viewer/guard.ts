// Who may read the viewer and write through it, and what its page may do.
import { randomBytes } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { sha256 } from "../platform/hash.ts";

export function newToken(): string {
  return randomBytes(16).toString("hex");
}

const HEADERS = {
  "Content-Security-Policy": [
    "default-src 'none'",
    ...["script", "style", "img", "connect"].map((kind) => `${kind}-src 'self'`),
    ...["base-uri", "form-action", "frame-ancestors", "trusted-types"].map((name) => `${name} 'none'`),
    "require-trusted-types-for 'script'",
  ].join("; "),
  "Cache-Control": "no-store",
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "no-referrer",
  "X-Content-Type-Options": "nosniff",
};

const LARGEST_WRITE = 1024 * 1024;

/**
 * The token is the first part of every path. A cookie would not do: browsers send it to every port of the host,
 * and so to other users' servers.
 */
export function guard(token: string, port: number, canWrite: boolean): MiddlewareHandler {
  // A URL leaves out port 80, as a browser does.
  const hosts = ["127.0.0.1", "localhost"].map((name) => new URL(`http://${name}:${port}`).host);
  return async (context, next) => {
    const { req } = context;
    for (const [name, value] of Object.entries(HEADERS)) context.header(name, value);
    const [host = "", origin] = [req.header("host")?.toLowerCase(), req.header("origin")];
    if (!hosts.includes(host)) return context.text("Refused: this is not the viewer's host name.\n", 403);
    if (origin !== undefined && origin !== `http://${host}`)
      return context.text("Refused: another site may not read the viewer.\n", 403);
    // Hashes are compared, so that the time taken tells nothing about the token.
    if (sha256(req.path.split("/")[1] ?? "") !== sha256(token))
      return context.text("Refused: open the whole address that Logbook printed. It is new each run.\n", 403);
    if (req.method === "GET" || req.method === "HEAD") return next();
    if (!canWrite) return context.text("Refused: the viewer is read-only.\n", 405, { Allow: "GET, HEAD" });
    if (req.method !== "POST") return context.text("Refused: no such method.\n", 405, { Allow: "GET, HEAD, POST" });
    // A read may come without an origin, and a write may not. No form can send JSON, and no other site without asking.
    if (origin === undefined || req.header("content-type") !== "application/json")
      return context.text("Refused: only the review page may write.\n", 403);
    if (!(Number(req.header("content-length")) <= LARGEST_WRITE))
      return context.text("Refused: a write must state its length, of 1 MB at most.\n", 413);
    return next();
  };
}
