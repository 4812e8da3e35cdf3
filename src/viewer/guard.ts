// Who may read the viewer, and what its page may do.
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

/**
 * The token is the first part of every path. A cookie would not do: browsers send it to every port of the host,
 * and so to other users' servers.
 */
export function guard(token: string, port: number): MiddlewareHandler {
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
      return context.text("Refused: open the whole address that `logbook serve` printed. It is new each run.\n", 403);
    if (req.method !== "GET" && req.method !== "HEAD")
      return context.text("Refused: the viewer is read-only.\n", 405, { Allow: "GET, HEAD" });
    return next();
  };
}
