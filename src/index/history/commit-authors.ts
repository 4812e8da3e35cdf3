// The author and the reason of a note that was copied from a commit. They are read from git and lie in no record.

import { gitSetting } from "../../git/config.ts";
import { type CommitInFull, readCommitsInFull } from "../../git/history/commits.ts";
import { isOid } from "../../git/refs.ts";
import { unique } from "../../platform/lists.ts";
import { clip, clipAtWord, oneLine } from "../../platform/text.ts";
import { userIdOf } from "../../store/formats/ids.ts";
import { bodyEntries, type Note } from "../../store/formats/note.ts";
import { LIMITS } from "../../store/limits.ts";
import type { Store } from "../../store/store.ts";
import { reasonIn } from "../reasons/commit-message.ts";
import { type Lifetime, lifetimeOf } from "../reasons/lifetime.ts";
import type { HeldNote } from "../refresh/choose-copy.ts";

type Authorship = Pick<HeldNote, "commitAuthor" | "ground" | "brief" | keyof Lifetime>;

export function withCommitAuthors(store: Store, notes: readonly HeldNote[]): readonly HeldNote[] {
  const commitOf = ({ note }: HeldNote): string => (note.provenance === "inferred" ? note.anchor.sha : "");
  const oids = unique(notes.map(commitOf).filter(isOid));
  const commits = new Map(readCommitsInFull(store.repo, oids).map((commit) => [commit.oid, commit]));
  const told = authorshipOf(store);
  return notes.map((held) => {
    const commit = commits.get(commitOf(held));
    // Any writer can claim to have copied a commit, and so put words into its author's mouth.
    if (!commit || !(held.own || onlyQuotes(held.note, commit.message))) return held;
    return held.own ? { ...held, ...told(commit) } : { ...held, commitAuthor: told(commit).commitAuthor };
  });
}

/** Who wrote a commit, and the reason that they gave, if any. */
export function authorshipOf({ repo, config }: Store): (commit: CommitInFull) => Authorship {
  // Commits under the address that git has today are this user's, even if the clone was set up under another.
  let alias: string | undefined;
  const userOf = (email: string): string => {
    const user = userIdOf(email);
    if (user === config.user) return user;
    alias ??= userIdOf(gitSetting(repo, "user.email") ?? "");
    return user === alias ? (config.user ?? user) : user;
  };
  return ({ authorEmail, authorName, subject, message }) => {
    const commitAuthor = { user: userOf(authorEmail), name: clip(authorName, LIMITS.displayName).toWellFormed() };
    const reason = reasonIn(message, `${authorName} ${authorEmail}`);
    if (!reason) return { commitAuthor, ...lifetimeOf(message) };
    const brief = { summary: clipAtWord(subject, LIMITS.summary).toWellFormed(), ...reason.fields };
    return { commitAuthor, ground: reason.ground, brief, ...lifetimeOf(message) };
  };
}

function onlyQuotes({ topic, body }: Note, message: string): boolean {
  const said = oneLine(message);
  const texts = bodyEntries(body).flatMap(([field, text]) =>
    field === "what" && /^[\d,]+ files?$/.test(text) ? [] : text,
  );
  const pieces = [topic, ...texts].flatMap((text) => text.split(/\[REDACTED:[a-z-]+\]|…$/));
  return pieces.every((piece) => said.includes(oneLine(piece)));
}
