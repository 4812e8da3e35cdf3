import { UserError } from "../platform/errors.ts";

export const GIT_FAILED = "git-failed";

export function gitFailure(args: readonly string[], stderr: string): UserError {
  return new UserError(GIT_FAILED, `git ${args[0]} failed: ${stderr || "it gave no reason"}`, {
    hint: "Mend what git reports and run the command again. `logbook doctor` checks the set-up.",
  });
}
