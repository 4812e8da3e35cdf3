// Which addresses are one person's. It is not left to git, which would also believe the work tree's copy.
import { userIdOf } from "../formats/ids.ts";

/** Two user ids. An alias is shared where its line holds for one name only, as for `root@localhost`. */
export type Alias = readonly [proper: string, alias: string, isShared?: true];

const TWO_ADDRESSES = /^(?!\s*#)[^<]*<([^>]+)>([^<#]*)<([^>]+)>/;

export function parseMailmap(text: string): Alias[] {
  return text.split(/\r\n|[\r\n]/).flatMap((line): Alias[] => {
    const [, proper, name = "", alias] = line.match(TWO_ADDRESSES) ?? [];
    if (!proper || !alias) return [];
    const ids = [userIdOf(proper), userIdOf(alias)] as const;
    return ids[0] === ids[1] ? [] : [name.trim() === "" ? ids : [...ids, true]];
  });
}

/** `users`, and every other id of the same people. */
export function withAliases(aliases: readonly Alias[], users: readonly string[]): Set<string> {
  const all = new Set(users);
  const given = new Set(users);
  for (const [proper, alias] of aliases) if (given.has(alias)) all.add(proper);
  const people = new Set(all);
  for (const [proper, alias, isShared] of aliases) if (!isShared && people.has(proper)) all.add(alias);
  return all;
}
