// Whose a task is. An address becomes a user id as it is typed, so none is ever stored.
import { gitSetting } from "../../git/config.ts";
import { usageError } from "../../platform/errors.ts";
import { stripInvisible } from "../../platform/invisible.ts";
import { unique } from "../../platform/lists.ts";
import { oneLine } from "../../platform/text.ts";
import { isPlainUser, userIdOf } from "../../store/formats/ids.ts";
import { LIMITS } from "../../store/limits.ts";
import type { Store } from "../../store/store.ts";

const WHOLE_ID = /^[0-9a-f]{10}$/;

export function assigneesIn(stored: string | null | undefined): string[] {
  return stored ? stored.toLowerCase().split(", ") : [];
}

/** Takes `me`, addresses, user ids and names, split by commas. `none` and nothing give the empty text. */
export function parseAssignee(text: string, me: string): string {
  const people = oneLine(stripInvisible(text).normalize("NFKC"))
    .split(/ ?[,;] ?/)
    .map((typed) => typed.replace(/^[^<>]*<(.*)>$|^[^()]*\((\S+@\S+)\)$/, "$1$2").replace(/^(?:@|mailto:)/i, ""))
    .filter((person) => person !== "" && person.toLowerCase() !== "none")
    .map((person) => {
      if (person.toLowerCase() === "me") return me;
      if (person.includes("@") && isPlainUser(person)) return userIdOf(person);
      if (!person.includes("@") && person.length <= LIMITS.displayName) return person;
      throw usageError(
        "bad-assignee",
        `"${person.slice(0, 80)}" is not one person.`,
        `Give me, none, an e-mail address, a user id, or a name of at most ${LIMITS.displayName} characters.`,
      );
    });
  return unique(people).join(", ");
}

type Test = (assignee: string | null | undefined) => boolean;

/** Whether this user, or their agent, is among the assignees. git is asked for their names only if a name is met. */
function assignedToUs({ repo, config }: Store, agent?: string): Test {
  let names: (string | undefined)[] | undefined;
  const isOurName = (name: string): boolean => {
    // GitHub's private addresses are `<number>+<login>@…`.
    names ??= [
      ...[gitSetting(repo, "user.name"), gitSetting(repo, "github.user"), agent, agent?.split("-")[0]],
      gitSetting(repo, "user.email")?.replace(/^\d+\+|@.*/g, ""),
    ].map((one) => one?.normalize("NFKC").toLowerCase());
    return names.includes(name);
  };
  return (assignee) => assigneesIn(assignee).some((one) => (WHOLE_ID.test(one) ? one === config.user : isOurName(one)));
}

/** Whether it is nobody's, or ours. */
export function freeForUs(store: Store, agent?: string): Test {
  const isOurs = assignedToUs(store, agent);
  return (assignee) => !assignee || isOurs(assignee);
}

/** For a filter, which takes what `parseAssignee` does. */
export function assignedTo(store: Store, typed: string, agent?: string): Test {
  const me = store.config.user ?? "me";
  const [wanted, isOurs] = [assigneesIn(parseAssignee(typed, me)), assignedToUs(store, agent)];
  if (wanted.length === 0) return (assignee) => !assignee;
  return (assignee) =>
    assigneesIn(assignee).some((one) => wanted.includes(one)) || (wanted.includes(me) && isOurs(assignee));
}
