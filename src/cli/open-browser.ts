import { spawn } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { programToStart } from "../platform/programs.ts";

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer.exe" };

/**
 * Other users can read a command line, so the browser is given a private file that leads to the address.
 * Returns what removes that file.
 */
export function openBrowser(url: string, onFailure: (program: string) => void): () => void {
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
