// Rules that wait for a shell command. Context reaches an agent only after a tool has run, so the first matching call is
// denied, with the rules as the reason. Where the host cannot deny, they come with the command's output.
import { join } from "node:path";
import { commandsWithRules } from "../../index/noted-files.ts";
import { commandMatcher } from "../../journal/shell/command-glob.ts";
import { createOnce, ifWritable } from "../../platform/files.ts";
import { nameInSession, sessionMemory } from "../../recall/inject/once-per-session.ts";
import { sessionFolder } from "../../store/sessions.ts";
import type { CallInClone } from "./call.ts";

const HELD =
  "Logbook held this command once, so that you see these rules before it runs. It has not run. If it is still right, send the same command again, and it will go through.";

/** Empty where nothing is to be held. */
export async function holdCommand(here: CallInClone, command: string): Promise<string> {
  const { store, recipient } = here;
  // A call that could not be remembered would be denied for ever.
  if (!recipient) return "";
  const isFirstHold = (name: string): boolean =>
    ifWritable(() => createOnce(join(sessionFolder(store, recipient), "held", name))) === true;
  const rules = await rulesFor(here, command, isFirstHold);
  return rules && `${HELD}\n${rules}`;
}

export function rulesAfterCommand(here: CallInClone, command: string): Promise<string> {
  return rulesFor(here, command, () => true);
}

async function rulesFor(here: CallInClone, command: string, mayGive: (name: string) => boolean): Promise<string> {
  const { store, recipient } = here;
  const globs = commandsWithRules(store.repo, store.dir);
  if (globs?.length === 0) return "";
  const matches = commandMatcher(command);
  if (globs && !globs.some(matches)) return "";
  const [{ reading, shown }, { rulesForCommand }] = [
    await import("./notes.ts"),
    await import("../../recall/inject/rules.ts"),
  ];
  const memory = sessionMemory(store, recipient);
  const claim = (name: string): boolean => !memory.has(name) && mayGive(name) && memory.claim(name);
  return (
    (await reading(here, (reader) =>
      shown(
        here,
        rulesForCommand(reader, matches, (rule) => claim(nameInSession(rule))),
      ),
    )) ?? ""
  );
}
