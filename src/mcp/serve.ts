import { PassThrough } from "node:stream";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { ServerSession } from "../api/server-session.ts";
import { createServer, type Launch } from "./server.ts";

/** The process ends by itself once stdin has closed and every request is answered. */
export function serve(launch: Launch): void {
  const session = new ServerSession();
  process.once("exit", () => session.close());
  // The transport drops the calls in flight when its input ends, so it is never told.
  const transport = new StdioServerTransport(process.stdin.pipe(new PassThrough(), { end: false }), process.stdout);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => process.exit(0));
  // The client's first messages choose the protocol's revision.
  serveStdio(({ era }) => createServer(launch, session, era), {
    transport,
    onerror: (error) => console.error(`logbook mcp: ${error.message}`),
  });
  const { onclose } = transport;
  transport.onclose = () => {
    onclose?.();
    process.stdin.destroy();
  };
}
