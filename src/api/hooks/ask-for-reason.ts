// Asks an agent for the reason behind its work, once.

import { join } from "node:path";
import { recentEvents } from "../../journal/read.ts";
import { REQUEST_OPENING } from "../../journal/request-opening.ts";
import { type NotableWork, notableWork } from "../../journal/worth-a-note.ts";
import { createOnce } from "../../platform/files.ts";
import { lazyPattern, shellWord } from "../../platform/text.ts";
import { cliCommand } from "../../setup/launch.ts";
import { timeOfId } from "../../store/formats/ids.ts";
import { idsOnShelf, readFromShelf, SHELVES } from "../../store/private-log.ts";
import { sessionFolder } from "../../store/sessions.ts";
import type { Store } from "../../store/store.ts";
import type { CallInClone } from "./call.ts";

const SIGNS: Record<NotableWork["sign"], string> = {
  tests: "the tests failed, you edited files, and now they pass",
  revert: "you reverted a commit",
  fix: "you committed a fix",
};

const MOST_PATHS = 6;

/** A file's name is anyone's text, and this goes into a prompt and perhaps a shell. */
const PLAIN_PATH = lazyPattern("^(?!-)[^<>`\\p{C}\\p{Zl}\\p{Zp}]{1,150}$", "u");

/** The request's text, if one is due. */
export function askForReason({ store, launcher }: CallInClone, session: string): string | undefined {
  const work = notableWork(recentEvents(store, session)).at(-1);
  if (!work || !createOnce(join(sessionFolder(store, session), `asked-${work.id.replace(/\W/g, "_")}`)))
    return undefined;
  if (hasNoteSince(store, work.since)) return undefined;
  const paths = work.files.filter((file) => PLAIN_PATH().test(file)).slice(0, MOST_PATHS);
  const flags = paths.map((path) => ` --paths ${shellWord(path)}`).join("");
  return [
    `${REQUEST_OPENING} ${SIGNS[work.sign]}. If the cause would help the next person here, record it now in one private note,`,
    "with the note-write tool of the logbook MCP server or with:",
    `${cliCommand(launcher)} note --kind change${flags} --summary "<what changed>" --why "<the cause>" --wrong "<how wrong it was>"`,
    "If it is obvious from the code, you may decline: just stop. Do not publish.",
  ].join("\n");
}

function hasNoteSince(store: Store, time: number): boolean {
  return SHELVES.some((shelf) =>
    idsOnShelf(store, shelf).some((id) => {
      const note = timeOfId(id) >= time && readFromShelf(store, shelf, id);
      return typeof note === "object" && note.provenance !== "inferred" && !note.upkeep;
    }),
  );
}
