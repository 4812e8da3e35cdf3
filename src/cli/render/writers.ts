import type { Trusted, WriterView } from "../../api/sharing/trust.ts";
import { describeWriter } from "../../api/sharing/words.ts";
import { plural } from "../../platform/text.ts";
import type { Style } from "../style.ts";

const WHY: Readonly<Record<WriterView["why"], string>> = {
  self: "this clone",
  named: "you named them with `logbook trust`",
  team: "on the team's list",
  author: "has a commit on the default branch",
  "co-author": "is a co-author of a commit on the default branch",
  mailmap: ".mailmap gives them as the same person as one who is trusted",
  blocked: "you blocked them",
  stranger: "is on no list, and no commit on the default branch earns them trust",
  outside: "was fetched from a remote that is not the team's; `logbook vouch <id>` shares a note",
  unsigned: "the team's policy requires signatures, and they have no key",
  impostor: "none of that user's keys signed it; see `logbook verify`",
  "default-unknown": "this clone does not know the default branch",
};

export function writerLine(writer: WriterView): string {
  const shared = [plural(writer.notes, "note"), ...(writer.has_tasks ? ["tasks"] : [])].join(" and ");
  return `${writer.trust.padEnd(9)}  ${describeWriter(writer)}, ${shared}`;
}

export function writerLines(writers: readonly WriterView[], style: Style): string[] {
  if (writers.length === 0) return ["Nobody has shared anything yet. `logbook sync` fetches what your team has."];
  return writers.map((writer) => {
    const command = writer.why === "stranger" ? `. If you know them: \`logbook trust ${writer.user}\`` : "";
    return `${writerLine(writer)}: ${style.dim(WHY[writer.why])}${command}`;
  });
}

export function trustedLines({ user, trust, why, blocked, policy_forbids }: Trusted): string[] {
  const word = blocked ? "blocked" : trust === "committer" ? "a committer" : trust;
  const isHeard = trust !== "untrusted" && !policy_forbids;
  const effect = isHeard ? "can reach your agent" : "can be searched, but never reach your agent";
  const aside = policy_forbids
    ? " The team's policy allows only your own."
    : isHeard && why !== "named"
      ? ` Why: ${WHY[why]}. --block silences them.`
      : "";
  return [`${user} is ${word}: their notes ${effect}.${aside}`];
}

export function teamListLines({ user, changed, file, why }: Trusted, isRemoval: boolean): string[] {
  const done = isRemoval ? `Took ${user} off ${file}.` : `Added ${user} to ${file}.`;
  const already = `${user} is ${isRemoval ? "not on" : "already on"} ${file}.`;
  const counts = !changed && (why === "team") !== isRemoval;
  return [changed ? done : already, ...(counts ? [] : ["Commit it. It counts once it is on the default branch."])];
}
