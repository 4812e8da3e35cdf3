import * as z from "zod";
import { listNotes } from "../../api/notes/list.ts";
import { searchNotes } from "../../api/notes/search.ts";
import { showNote } from "../../api/notes/show.ts";
import { KINDS } from "../../api/notes/words.ts";
import { explain } from "../../api/recall/explain.ts";
import { why } from "../../api/recall/why.ts";
import { lineageLines, matchHeading, storyHeading } from "../../api/recall/words.ts";
import { noteInFull, noteList, noteSections } from "../render/notes.ts";
import { moreLine } from "../results.ts";
import { type Call, defineTool, limit, type Tool, text } from "../tool.ts";

/** The agent must hear that the team's policy or this clone's settings are at fault, since notes are then held back. */
function withFaults({ notices }: Call, lines: readonly string[]): string[] {
  const fault = notices.get("policy-fault");
  return fault ? [...lines, fault.message] : [...lines];
}

function more({ notices }: Call): string[] {
  return moreLine(notices.get("more")?.count ?? 0);
}

export const NOTE_READING_TOOLS: readonly Tool[] = [
  defineTool({
    name: "note-search",
    description: "Search the team's notes, best first. Without query, the newest.",
    effect: "reads",
    input: {
      query: text("A few words or identifiers").optional(),
      path: text("A file, folder or glob").optional(),
      kind: z.enum(KINDS).optional(),
      author: text("A user id, an e-mail address, or me").optional(),
      since: text("A date, or an age such as 7d").optional(),
      limit: limit(8),
    },
    async run(call, { query, ...options }) {
      const views = await (query?.trim() ? searchNotes(call, query, options) : listNotes(call, options));
      const partly = call.notices.has("partial-match") ? ["No note has all the words; these have some."] : [];
      return withFaults(call, views.length > 0 ? [...noteList(views), ...partly] : ["No note matches."]);
    },
  }),
  defineTool({
    name: "note-show",
    description: "One note in full.",
    effect: "reads",
    input: { id: text("Its id or short id") },
    run: async (call, { id }) => withFaults(call, noteInFull(await showNote(call, id))),
  }),
  defineTool({
    name: "note-explain",
    description:
      "The story of a file, folder, dbt model or topic: current notes first, then earlier and upstream ones.",
    effect: "reads",
    input: { subject: text(), limit: limit(10) },
    async run(call, args) {
      const story = await explain(call, args.subject, { limit: args.limit });
      const { subject, notes } = story;
      return withFaults(call, [
        `${subject.type} ${subject.path ?? subject.name}`,
        ...lineageLines(story),
        ...(notes.length > 0 ? noteSections(notes, storyHeading) : ["No notes yet."]),
        ...more(call),
      ]);
    },
  }),
  defineTool({
    name: "note-why",
    description: "The notes behind a file or line, surest first. Ask before changing code that looks odd.",
    effect: "reads",
    input: { target: text("file, file:12 or file:10-20"), limit: limit(8) },
    async run(call, { target, limit }) {
      const views = await why(call, target, { limit });
      return withFaults(
        call,
        views.length > 0 ? [...noteSections(views, matchHeading), ...more(call)] : [`No note is behind ${target}.`],
      );
    },
  }),
];
