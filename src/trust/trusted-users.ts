import { usageError } from "../platform/errors.ts";
import { unique } from "../platform/lists.ts";
import { updateConfig } from "../store/config.ts";
import { USER_ID, userIdOf } from "../store/ids.ts";
import { requireWriter, type Store } from "../store/store.ts";

/** A user is named by id or by the e-mail address of their commits. Never by name: anyone can claim one. */
export function parseUser(text: string): string {
  const typed = text.trim().toLowerCase();
  if (typed.includes("@")) return userIdOf(typed);
  if (USER_ID.test(typed)) return typed;
  throw usageError(
    "bad-user",
    `"${text}" is neither a user id nor an e-mail address.`,
    "Give the address they commit with, or the id that `logbook status` lists.",
  );
}

/** True if that changed anything. */
export function setTrusted(store: Store, user: string, trusted: boolean): boolean {
  requireWriter(store);
  updateConfig(store.dir, (config) => ({
    trusted: trusted ? unique([...config.trusted, user]) : config.trusted.filter((other) => other !== user),
  }));
  return store.config.trusted.includes(user) !== trusted;
}
