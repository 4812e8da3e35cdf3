// What to try after an error, in terms of the tools.
import type { LogbookError, Remedy } from "../platform/errors.ts";

type Arguments = NonNullable<Remedy["arguments"]>;

/** By operation. One that no tool does keeps the command line's words, for the agent to run or pass on. */
const WORDS: Readonly<Record<string, (given: Arguments) => string>> = {
  "setup.install": () => "Ask the user to run `logbook setup` there. This server never sets up a repository.",
  "notes.list": () => "Find its id with note-search.",
  "notes.search": () => "Try note-search with a few words.",
  "notes.write": ({ summary, supersedes, kind }) => {
    if (summary) return "Send summary, saying what happened, and why, giving the reason.";
    if (supersedes) return `To correct that note, add supersedes ${supersedes}.`;
    return kind ? `Add kind ${kind}, or leave before_commit out.` : "";
  },
  "notes.move": () => "",
  "notes.retire": () => "",
  "recall.explain": () => "note-explain finds a file by its name.",
  "tasks.list": ({ all }) =>
    all ? "task-list with include_closed shows the slugs." : "task-list shows what is started or blocked.",
  "tasks.show": () => "task-get shows a task's ids, and briefing those of the project's entries.",
  "tasks.start": () =>
    "Leave slug out to get a free task. Send force: true only if the user asks you to take this one over.",
  "tasks.inbox": ({ discarded }) => `inbox-list ${discarded ? "with discarded " : ""}shows their numbers.`,
  "journal.sessions": () => "Leave session out to read them all.",
};

/** By code: these are about where the server runs, which no operation mends. */
const ABOUT_THE_SERVER: Readonly<Record<string, string>> = {
  "not-a-repository": "Send directory, naming a folder in the repository.",
  "no-such-folder": "Send directory, naming a folder in the repository.",
  "no-permission": "Tell the user that the server cannot write to .git.",
};

export function hintFor({ code, hint, remedy }: LogbookError): string {
  const word = remedy && WORDS[remedy.operation];
  if (!word) return ABOUT_THE_SERVER[code] ?? hint;
  return [remedy.advice, word(remedy.arguments ?? {})].filter(Boolean).join(" ");
}
