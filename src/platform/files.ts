import fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { asUserError, errorCode } from "./errors.ts";
import { randomHex } from "./hash.ts";
import { decodeText } from "./text.ts";

/** Runs a file operation for which a missing file is an ordinary result. */
export function ifPresent<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "ENAMETOOLONG"].includes(errorCode(error) ?? "")) return undefined;
    throw error;
  }
}

export function readText(path: string): string | undefined {
  const bytes = ifPresent(() => fs.readFileSync(path));
  return bytes && decodeText(bytes, path);
}

export function listFolder(path: string): string[] {
  return ifPresent(() => fs.readdirSync(path)) ?? [];
}

/**
 * Readers see the old content or the new, never a part, and the new survives a crash.
 * A symbolic link stays a link, and a file keeps its mode.
 */
export function writeAtomically(path: string, data: string | Uint8Array, mode = 0o666): void {
  const target = ifPresent(() => fs.realpathSync(path)) ?? path;
  const existingMode = ifPresent(() => fs.statSync(target).mode);
  // Git's own clean-up knows this prefix, should a killed process leave one among its objects.
  const temporary = join(dirname(target), `tmp_obj_${randomHex(8)}_${basename(target).slice(0, 24)}~`);
  fs.mkdirSync(dirname(target), { recursive: true });
  try {
    fs.writeFileSync(temporary, data, { mode: existingMode ?? mode, flag: "wx", flush: true });
    fs.renameSync(temporary, target);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

/** One write in append mode, so that lines from several processes never interleave. */
export function appendLines(path: string, lines: readonly string[]): void {
  if (lines.length === 0) return;
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.appendFileSync(path, `${lines.join("\n")}\n`, { flush: true });
}

/** True for exactly one of the processes that race to create `path`. */
export function createOnce(path: string, mode = 0o666): boolean {
  fs.mkdirSync(dirname(path), { recursive: true });
  try {
    fs.writeFileSync(path, "", { flag: "wx", mode });
    return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  }
}

/** For what is only remembered in passing: a read must still answer where .git cannot be written. */
export function appendIfWritable(path: string, lines: readonly string[]): void {
  try {
    appendLines(path, lines);
  } catch (error) {
    if (asUserError(error).code !== "no-permission") throw error;
  }
}

export function withTemporaryFolder<Result>(work: (folder: string) => Result): Result {
  const folder = fs.mkdtempSync(join(process.getBuiltinModule("node:os").tmpdir(), "logbook-"));
  try {
    return work(folder);
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}
