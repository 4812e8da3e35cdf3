// One bad file or row is named, and the rest go on.
import fs from "node:fs";
import { errorCode, errorMessage, LogbookError } from "../platform/errors.ts";

export interface ImportProblem {
  /** A file, with its line or row where that helps. */
  readonly where: string;
  readonly message: string;
  /** Whether it was left out, or else imported in spite of the fault. */
  readonly skipped: boolean;
}

const KIB = 1024;
const MIB = 1024 * KIB;

/** In bytes. docs/limits.md states each. */
export const LARGEST = { taskFile: 128 * KIB, list: MIB, changelog: 64 * MIB, store: 256 * MIB } as const;

export class Problems {
  readonly list: ImportProblem[] = [];

  skip(where: string, message: string): void {
    this.list.push({ where, message, skipped: true });
  }

  warn(where: string, message: string): void {
    this.list.push({ where, message, skipped: false });
  }

  /** Undefined if the input was at fault. A fault of ours, or a full disk, still ends the import. */
  attempt<Result>(where: string, work: () => Result): Result | undefined {
    return unlessFaulty(work, ({ message, hint }) => this.skip(where, `${message} ${hint}`));
  }

  /** For a part without which the whole is still imported. `outcome` says what became of it. */
  tolerate<Result>(where: string, outcome: string, work: () => Result): Result | undefined {
    return unlessFaulty(work, ({ message }) => this.warn(where, `${message} ${outcome}`));
  }
}

function unlessFaulty<Result>(work: () => Result, report: (fault: LogbookError) => void): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof LogbookError)) throw error;
    report(error);
    return undefined;
  }
}

export function unreadable(message: string, hint = "Mend it, and import again."): LogbookError {
  return new LogbookError("unreadable-source", message, { hint });
}

/** A link is not followed: a repository could aim one at any file of the reader's. */
export function checkSource(path: string, largest: number): void {
  const stat = fs.lstatSync(path);
  if (!stat.isFile()) throw unreadable("It is not a regular file.", "Import the file itself, by its path.");
  const limit = largest < MIB ? `${largest / KIB} KiB` : `${largest / MIB} MiB`;
  if (stat.size > largest) throw unreadable(`It is over the limit of ${limit}.`, "Split it.");
}

export function readSource(path: string, largest: number): Buffer {
  try {
    checkSource(path, largest);
    return fs.readFileSync(path);
  } catch (error) {
    if (error instanceof LogbookError || errorCode(error) === undefined) throw error;
    throw unreadable(`It cannot be read: ${errorMessage(error)}.`);
  }
}

/** It stops reading at the limit. */
export async function readStdin(largest: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    if (size > largest)
      throw new LogbookError("too-large", `stdin is over the limit of ${largest / MIB} MiB. Nothing was imported.`, {
        hint: "Import the issues in parts, such as by label or with `gh issue list --search`.",
      });
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
