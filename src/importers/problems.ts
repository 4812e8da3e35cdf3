// One bad file or row is named, and the rest go on.
import fs from "node:fs";
import { errorCode, errorMessage, UserError } from "../platform/errors.ts";

export interface ImportProblem {
  /** A file, with its line or row where that helps. */
  readonly where: string;
  readonly message: string;
  /** Whether it was left out, or else imported in spite of the fault. */
  readonly skipped: boolean;
}

const MEBIBYTE = 1024 * 1024;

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

function unlessFaulty<Result>(work: () => Result, report: (fault: UserError) => void): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    report(error);
    return undefined;
  }
}

export function unreadable(message: string, hint = "Mend it, and import again."): UserError {
  return new UserError("unreadable-source", message, { hint });
}

/** A link is not followed: a repository could aim one at any file of the reader's. */
export function checkSource(path: string, mebibytes: number): void {
  const stat = fs.lstatSync(path);
  if (!stat.isFile()) throw unreadable("It is not a regular file.", "Import the file itself, by its path.");
  if (stat.size > mebibytes * MEBIBYTE) throw unreadable(`It is over the limit of ${mebibytes} MiB.`, "Split it.");
}

export function readSource(path: string, mebibytes: number): Buffer {
  try {
    checkSource(path, mebibytes);
    return fs.readFileSync(path);
  } catch (error) {
    if (error instanceof UserError || errorCode(error) === undefined) throw error;
    throw unreadable(`It cannot be read: ${errorMessage(error)}.`);
  }
}
