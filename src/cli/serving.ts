// Runs the viewer until the user stops it, for `serve`, `review --open` and `demo --serve`.
import { spawn } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { PublishOptions } from "../api/sharing/publish.ts";
import { programToStart } from "../platform/programs.ts";
import { startViewer } from "../viewer/listen.ts";
import type { Context } from "./context.ts";

export interface ServeArgs {
  readonly port?: number;
  readonly open?: boolean;
}

/** Only with `review` can the page write. */
export async function serveUntilStopped(context: Context, args: ServeArgs, review?: PublishOptions): Promise<void> {
  const { out, launcher } = context;
  const { url, port, close } = await startViewer(context, join(launcher, "../../dist/viewer"), args.port ?? 0, review);
  const stopped = new Promise((stop) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, stop);
  });
  try {
    out.result({ url, port }, () => [url]);
    const power = review ? "read, change and publish" : "read";
    out.aside((style) => [
      style.dim(`Anyone here with that address can ${power} your private notes. Ctrl-C stops it.`),
    ]);
    const complain = (program: string): void => out.notice(`${program} opened no browser. Open the address yourself.`);
    const tidy = args.open ? openBrowser(url, complain) : undefined;
    await stopped;
    tidy?.();
  } finally {
    close();
  }
}

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer.exe" };

/**
 * Other users can read a command line, so the browser is given a private file that leads to the address.
 * Returns what removes that file.
 */
function openBrowser(url: string, onFailure: (program: string) => void): () => void {
  const folder = fs.mkdtempSync(join(tmpdir(), "logbook-open-"));
  const file = join(folder, "logbook.html");
  fs.writeFileSync(file, `<!doctype html><meta http-equiv="refresh" content="0;url=${url}">`, { mode: 0o600 });
  const program = process.env.BROWSER || (OPENERS[process.platform] ?? "xdg-open");
  spawn(programToStart(program), [file], { stdio: "ignore", detached: true })
    .on("error", () => onFailure(program))
    // Explorer exits 1 when it succeeds.
    .on("exit", (status) => status && program !== OPENERS.win32 && onFailure(program))
    .unref();
  return () => fs.rmSync(folder, { recursive: true, force: true });
}
