import { once } from "node:events";
import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import type { Caller } from "../api/caller.ts";
import { startWatching } from "../api/recall/browse/change-watch.ts";
import type { PublishOptions } from "../api/sharing/publish.ts";
import { errorCode, LogbookError } from "../platform/errors.ts";
import { createApp } from "./app.ts";
import { newToken } from "./guard.ts";

export interface Viewer {
  /** With the token. */
  readonly url: string;
  readonly port: number;
  close(): void;
}

const LOOPBACK = "127.0.0.1";

/** A prompt is part of its view's address, and one character can take nine there. */
const LONGEST_HEADERS = 128 * 1024;

/** Port 0 is any free one. `assets` is the folder of the built page. With `reviewing`, the page can write. */
export async function startViewer(
  caller: Caller,
  assets: string,
  wantedPort: number,
  reviewing?: PublishOptions,
): Promise<Viewer> {
  const watch = await startWatching(caller, reviewing !== undefined);
  const review = reviewing && new (await import("../api/recall/browse/review.ts")).Review(watch, reviewing);
  const server = createServer({ maxHeaderSize: LONGEST_HEADERS }).listen(wantedPort, LOOPBACK);
  await once(server, "listening").catch((error: unknown) => {
    throw explained(error, wantedPort);
  });
  const address = server.address();
  const port = typeof address === "object" && address ? address.port : wantedPort;
  const close = (): void => server.close().closeAllConnections();
  const token = newToken();
  try {
    server.on("request", getRequestListener(createApp({ watch, review }, assets, token, port).fetch));
  } catch (error) {
    close();
    throw error;
  }
  return { url: `http://${LOOPBACK}:${port}/${token}/${review ? "review" : ""}`, port, close };
}

function explained(error: unknown, port: number): unknown {
  const hint = "Give --port another number, or leave it out for a free one.";
  if (errorCode(error) === "EADDRINUSE")
    return new LogbookError("port-taken", `Port ${port} is already in use.`, { hint });
  if (errorCode(error) === "EACCES")
    return new LogbookError("port-denied", `You may not listen on port ${port}.`, { hint });
  return error;
}
