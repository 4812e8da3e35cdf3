// Who a commit's message names as its co-authors.
import { unique } from "../../platform/lists.ts";
import type { Repository } from "../repository.ts";
import { git, gitOrUndefined } from "../run.ts";

/** On any line, because a squash that keeps its commits' messages leaves trailers in the middle. */
const CO_AUTHOR = /^[ \t]*co-authored-by:[^<\n]*<([^<>\s]+)>/gim;

const SEARCH = ["log", "-z", "--format=%m%n%B", "--no-notes", "--fixed-strings", "-i", "--grep=co-authored-by:"];

export function coAuthorsIn(messages: string): string[] {
  return unique([...messages.matchAll(CO_AUTHOR)].map(([, address = ""]) => address));
}

/** The addresses in the commits that `tip` reaches and `base` does not. */
export function coAuthorsBetween(repo: Repository, base: string | undefined, tip: string): string[] {
  return coAuthorsIn(git(repo, [...SEARCH, tip, ...(base ? [`^${base}`] : []), "--"]));
}

/** Those that a branch gained in moving. Undefined if it may have lost any, as by a forced push. */
export function coAuthorsGained(repo: Repository, from: string, to: string): string[] | undefined {
  const messages = gitOrUndefined(repo, [...SEARCH, "--left-right", `${from}...${to}`, "--"]);
  return messages === undefined || messages.split("\0").some((one) => one.startsWith("<"))
    ? undefined
    : coAuthorsIn(messages);
}
