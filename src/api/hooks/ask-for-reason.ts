// Asks an agent for the reason behind its work, and to keep true the notes whose lines it has changed. Each only once.

import { join } from "node:path";
import { designTurns } from "../../journal/design-turns.ts";
import { isOfType } from "../../journal/event.ts";
import { recentEvents } from "../../journal/read.ts";
import { REQUEST_OPENING } from "../../journal/request-opening.ts";
import { type NotableWork, notableWork, settledQuestions } from "../../journal/worth-a-note.ts";
import { createOnce } from "../../platform/files.ts";
import { lazyPattern, shellWord } from "../../platform/text.ts";
import { notesGiven } from "../../recall/inject/once-per-session.ts";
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
  options: "your plan chose between options",
  approach: "you changed your approach",
};

const MOST_PATHS = 6;
const MOST_NOTES = 8;

/** A file's name is anyone's text, and this goes into a prompt and perhaps a shell. */
const PLAIN_PATH = lazyPattern("^(?!-)[^<>`\\p{C}\\p{Zl}\\p{Zp}]{1,150}$", "u");

/** The request's text, if one is due. */
export async function requestAtStop(here: CallInClone, session: string): Promise<string | undefined> {
  const { store } = here;
  const events = recentEvents(store, session);
  const works = [notableWork(events).at(-1), settledQuestions(events, designTurns(store, session)).at(-1)];
  // Both are marked as asked, since they are likely to be one piece of work.
  const [work] = works.flatMap((one) =>
    one && isFirstRequest(store, session, one.id) && !hasNoteSince(store, one.since) ? [one] : [],
  );
  if (store.config.throwaway)
    return work && (await import("./throwaway.ts")).askForTrailers(store, SIGNS[work.sign], work.since);
  const edits = events.filter((event) => isOfType(event, "file") || event.event_type === "commit");
  const lastEdit = edits.at(-1);
  const mayHaveOutdated =
    lastEdit && notesGiven(store, session).length > 0 && isFirstRequest(store, session, `upkeep-${lastEdit.id}`);
  const changed = mayHaveOutdated
    ? await (await import("./changed-notes.ts")).notesChangedBy(here, session, edits)
    : [];
  const outdated = changed.filter((id) => isFirstRequest(store, session, `note-${id}`)).slice(0, MOST_NOTES);
  if (!work && outdated.length === 0) return undefined;
  const requests = [
    ...(work ? [askForReason(here, work)] : []),
    ...(outdated.length > 0 ? [askForUpkeep(here, outdated)] : []),
  ];
  return `${REQUEST_OPENING} ${requests.join("\nAlso, ")} Do not publish.`;
}

function isFirstRequest(store: Store, session: string, name: string): boolean {
  return createOnce(join(sessionFolder(store, session), `asked-${name.replace(/\W/g, "_")}`));
}

function askForReason({ launcher }: CallInClone, { sign, files }: NotableWork): string {
  const paths = files.filter((file) => PLAIN_PATH().test(file)).slice(0, MOST_PATHS);
  const flags = paths.map((path) => ` --paths ${shellWord(path)}`).join("");
  const isDecision = sign === "options" || sign === "approach";
  const fields = isDecision
    ? `decision${flags} --summary "<what was chosen>" --why "<the reason>" --ruled-out "<what was not, and why>"`
    : `change${flags} --summary "<what changed>" --why "<the cause>" --wrong "<how wrong it was>"`;
  return [
    `${SIGNS[sign]}. If the ${isDecision ? "reason" : "cause"} would help the next person here, record it now in one private note,`,
    "with the note-write tool of the logbook MCP server or with:",
    `${cliCommand(launcher)} note --kind ${fields}`,
    "If it is obvious from the code, you may decline: just stop.",
  ].join("\n");
}

function askForUpkeep({ launcher }: CallInClone, ids: readonly string[]): string {
  const [logbook, id] = [cliCommand(launcher), ids.length > 1 ? "<id>" : ids[0]];
  return [
    `you changed the lines of ${ids.length > 1 ? "notes" : "note"} ${ids.join(", ")}, which you were shown. Say what holds now,`,
    "with the note-confirm, note-write or note-retire tool of the logbook MCP server or with one of:",
    `${logbook} confirm ${id}   # it still holds`,
    `${logbook} note --supersedes ${id} --why "<what is true now>"   # correct it`,
    `${logbook} retire ${id} --why "<why it no longer holds>"`,
    "If you cannot tell, you may decline: just stop.",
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
