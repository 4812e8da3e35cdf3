import fs from "node:fs";
import { dirname, join } from "node:path";
import { HOUR, sleepSync } from "./clock.ts";
import { asLogbookError, errorCode } from "./errors.ts";
import { livenessOf, processMark } from "./processes.ts";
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

/** For a file that only Logbook writes: bytes that are not text spoil only their own place. Empty if it is missing. */
export function readOwnText(path: string): string {
  return ifPresent(() => fs.readFileSync(path, "utf8")) ?? "";
}

/** ASCII's "cancel", which ends a line that a kill or a full disk cut short. */
const CUT_SHORT = "\x18";

/** Whole lines only: half of an address or a name would read as another. */
export function readLines(path: string): string[] {
  return readOwnText(path)
    .split(/\r?\n/)
    .slice(0, -1)
    .filter((line) => line !== "" && !line.endsWith(CUT_SHORT));
}

export function listFolder(path: string): string[] {
  return ifPresent(() => fs.readdirSync(path)) ?? [];
}

export function isWritable(path: string): boolean {
  try {
    fs.accessSync(path, fs.constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** With those above it. Node's `recursive` would report a read-only file system as a missing folder. */
export function makeFolder(path: string, mode = 0o777): void {
  if (fs.existsSync(path)) return;
  if (dirname(path) !== path) makeFolder(dirname(path));
  try {
    fs.mkdirSync(path, mode);
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
  }
}

/**
 * Readers see the old content or the new, never a part, and the new survives a crash.
 * A symbolic link stays a link, and a file keeps its mode.
 */
export function writeAtomically(path: string, data: string | Uint8Array, mode = 0o666): void {
  const target = ifPresent(() => fs.realpathSync(path)) ?? path;
  const existingMode = ifPresent(() => fs.statSync(target).mode);
  const temporary = temporaryBeside(target);
  makeFolder(dirname(target));
  try {
    fs.writeFileSync(temporary, data, { mode: existingMode ?? mode, flag: "wx", flush: true });
    // The umask has narrowed it.
    if (existingMode !== undefined && fs.statSync(temporary).mode !== existingMode)
      fs.chmodSync(temporary, existingMode);
    renameOver(temporary, target);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

/** Git's own clean-up knows the prefix, should a killed process leave one among its objects. */
export function temporaryBeside(path: string): string {
  // The mark makes the name unique, so node:crypto need not be loaded.
  return join(dirname(path), `tmp_obj_${Math.floor(Math.random() * 2 ** 32).toString(16)}_${processMark()}~`);
}

/** Removes the temporary files of processes that were killed. */
export function removeLeftovers(folder: string): void {
  for (const name of listFolder(folder)) {
    const mark = name.match(/^tmp_obj_[0-9a-f]+_([\d.]+)~$/)?.[1];
    if (!mark) continue;
    const [path, liveness] = [join(folder, name), livenessOf(mark)];
    const isOld = Date.now() - (fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) > HOUR;
    if (liveness === "gone" || isOld) fs.rmSync(path, { force: true, recursive: true });
  }
}

interface Appending {
  /** Half a line of JSON never parses, so it needs no mark; and one that lacks only its line end stays good. */
  readonly isJson?: boolean;
  readonly mode?: number;
  readonly flush?: boolean;
}

/** One write in append mode, so that lines from several processes never interleave. */
export function appendLines(path: string, lines: readonly string[], how: Appending = {}): void {
  if (lines.length === 0) return;
  const { mode = 0o666, flush = true } = how;
  const textAfter = (last: number | undefined): string => {
    // Half a line must neither swallow the next nor come to look whole.
    const lead = last === undefined || last === "\n".charCodeAt(0) ? "" : `${how.isJson ? "" : CUT_SHORT}\n`;
    return `${lead}${lines.join("\n")}\n`;
  };
  makeFolder(dirname(path));
  const file = fs.openSync(path, "a+", mode);
  try {
    const [{ size }, last] = [fs.fstatSync(file), Buffer.from("\n")];
    if (size > 0) fs.readSync(file, last, 0, 1, size - 1);
    fs.appendFileSync(file, textAfter(last[0]), { flush });
  } finally {
    fs.closeSync(file);
  }
}

/** True for exactly one of the processes that race to create `path`. */
export function createOnce(path: string, mode = 0o666): boolean {
  makeFolder(dirname(path));
  try {
    fs.writeFileSync(path, "", { flag: "wx", mode });
    return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  }
}

/** The file system refused a write: it is read-only or full, or something else is in the file's place. */
export function isUnwritable(error: unknown): boolean {
  const isOfSystem = error instanceof Error && "syscall" in error;
  return isOfSystem || ["no-permission", "disk-full"].includes(asLogbookError(error).code);
}

/** For what is only written in passing: a read must still answer where .git cannot be written. */
export function ifWritable<Result>(write: () => Result): Result | undefined {
  try {
    return write();
  } catch (error) {
    if (isUnwritable(error)) return undefined;
    throw error;
  }
}

/** Only the user can read it. */
export function makeTemporaryFolder(): string {
  return fs.mkdtempSync(join(process.getBuiltinModule("node:os").tmpdir(), "logbook-"));
}

export function withTemporaryFolder<Result>(work: (folder: string) => Result): Result {
  const folder = makeTemporaryFolder();
  try {
    return work(folder);
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

/** Milliseconds, about a second in all. */
const PAUSES = [5, 10, 20, 40, 80, 160, 320, 400];

/** Windows refuses to replace or remove a file that a reader or a virus scanner has open, also to WSL and containers. */
export function isHeldOpen(error: unknown): boolean {
  return ["EPERM", "EACCES", "EBUSY"].includes(errorCode(error) ?? "");
}

export function renameOver(from: string, to: string): void {
  for (const pause of PAUSES) {
    try {
      fs.renameSync(from, to);
      return;
    } catch (error) {
      if (!isHeldOpen(error)) throw error;
      sleepSync(pause);
    }
  }
  fs.renameSync(from, to);
}
