export const EXIT = { done: 0, failed: 1, usage: 2, ambiguous: 3, noMatch: 4 } as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

interface ErrorDetails {
  /** What to try next. */
  readonly hint: string;
  readonly exit?: ExitCode;
  readonly candidates?: readonly string[];
}

/** A failure the user can act on. Anything else that is thrown is a bug of ours. */
export class UserError extends Error {
  readonly code: string;
  readonly hint: string;
  readonly exit: ExitCode;
  readonly candidates: readonly string[] | undefined;

  constructor(code: string, message: string, details: ErrorDetails) {
    super(message);
    this.code = code;
    this.hint = details.hint;
    this.exit = details.exit ?? EXIT.failed;
    this.candidates = details.candidates;
  }
}

export function usageError(code: string, message: string, hint: string): UserError {
  return new UserError(code, message, { hint, exit: EXIT.usage });
}

/** The `code` of a Node, SQLite or Logbook error. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Explains the failures that the machine causes, and marks the rest as ours. */
export function asUserError(error: unknown): UserError {
  if (error instanceof UserError) return error;
  switch (errorCode(error)) {
    case "EACCES":
    case "EPERM":
    case "EROFS":
      return noPermission(errorMessage(error));
    case "ENOSPC":
    case "EDQUOT":
      return diskFull();
    default:
      return new UserError("internal-error", `Unexpected error: ${errorMessage(error)}`, {
        hint: "Run `logbook doctor`. To report a bug, set LOGBOOK_DEBUG=1 and include the trace.",
      });
  }
}

export function noPermission(cause: string): UserError {
  return new UserError("no-permission", `Permission was denied: ${cause}`, {
    hint: "Run the command where .git can be written. An agent's sandbox often makes it read-only: there, use the logbook MCP tools, such as note-write.",
  });
}

export function diskFull(message = "The disk is full."): UserError {
  return new UserError("disk-full", message, { hint: "Free some space and run the command again." });
}
