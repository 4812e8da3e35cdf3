// The team's list of trusted writers: user ids or addresses, one to a line, with `#` before a comment.
import fs from "node:fs";
import { join } from "node:path";
import type { Repository } from "../../git/repository.ts";
import { LogbookError } from "../../platform/errors.ts";
import { ifPresent, readText } from "../../platform/files.ts";
import { isPlainUser, userIdFrom } from "../formats/ids.ts";
import { LIMITS } from "../limits.ts";
import { TEAM_FOLDER, TEAM_LIST_PATH } from "./team-file-names.ts";

const HEADING = "# Writers whose notes reach the team's agents. Add one with `logbook trust --team <address>`.\n";

const LINE_END = /\r\n|[\r\n]/;

/** The id of one user, named by id, by address, or as `git log` prints an author. Never by name: anyone can claim one. */
export function userNamedBy(text: string): string | undefined {
  const user = text.trim().replace(/^[^<>@]*<(.*)>$/, "$1");
  return isPlainUser(user) ? userIdFrom(user) : undefined;
}

function entryIn(line: string): string {
  return line.replace(/(?:^|\s)#.*/, "").trim();
}

/** A line that names nobody lets nobody in. `name` is for the faults. */
export function parseTeamList(name: string, text: string): { users: string[]; faults: string[] } {
  const entries = text.split(LINE_END).map(entryIn);
  return {
    users: entries.flatMap((entry) => userNamedBy(entry) ?? []),
    faults: entries.flatMap((entry, at) =>
      entry === "" || userNamedBy(entry) ? [] : `${name}:${at + 1} is not one user id or one e-mail address.`,
    ),
  };
}

/** The work tree's copy, which is for editing and counts for nothing. A checked-out branch can put a link there. */
export function teamListInWorkTree({ root }: Repository): { path: string; text: string | undefined } {
  const path = join(root, TEAM_LIST_PATH);
  const [folder, file] = [join(root, TEAM_FOLDER), path].map((one) => ifPresent(() => fs.lstatSync(one)));
  if ((!folder || folder.isDirectory()) && (!file || (file.isFile() && file.size <= LIMITS.inputBytes)))
    return { path, text: readText(path) };
  throw new LogbookError("bad-team-list", `${TEAM_LIST_PATH} is not a plain file of at most 1 MiB in a plain folder.`, {
    hint: "Replace the link or the file, and try again.",
  });
}

/** It adds the id, since a tracked address would tell everyone whose pseudonym that is. `name` is one that they publish. */
export function withMember(text: string | undefined, user: string, name: string | null): string {
  const before = text ?? HEADING;
  if (parseTeamList("", before).users.includes(user)) return before;
  const end = before.includes("\r\n") ? "\r\n" : "\n";
  return `${before}${/[^\r\n]$/.test(before) ? end : ""}${user}${name ? `  # ${name}` : ""}${end}`;
}

export function withoutMember(text: string, user: string): string {
  return text.replace(/([^\r\n]+)(?:\r\n|[\r\n])?/g, (whole, line: string) =>
    userNamedBy(entryIn(line)) === user ? "" : whole,
  );
}
