import * as z from "zod";
import { confirmNote, moveNote, retireNote } from "../../api/notes/upkeep.ts";
import { KINDS, type NoteView, shortId } from "../../api/notes/words.ts";
import { startNote } from "../../api/notes/write.ts";
import { defineTool, type Tool, text, texts } from "../tool.ts";

export const NOTE_WRITING_TOOLS: readonly Tool[] = [
  defineTool({
    name: "note-write",
    description: "Record why code is as it is, for later sessions. The note is private until the user publishes it.",
    effect: "adds",
    input: {
      summary: text("What happened, in a sentence. Required, unless superseding").optional(),
      why: text("The reason or cause").optional(),
      kind: z
        .enum(KINDS)
        .optional()
        .describe("Default finding; change if you changed the code; rule if it is about no file"),
      wrong: text("What was wrong, and by how much").optional(),
      fix: text("What fixed it").optional(),
      ruled_out: text("What was tried, and why it failed").optional(),
      what: text("What changed").optional(),
      evidence: text("Proof; not published by default").optional(),
      on_command: text("Glob of the shell commands a rule waits for").optional(),
      topic: text("A short title").optional(),
      paths: texts("Files, folders, globs or file:10-12. Default: the change at hand").optional(),
      supersedes: texts("Ids of notes that this corrects; fields left out are kept").optional(),
      commit: text("The commit it is about, if not the current work").optional(),
      before_commit: z.boolean().optional().describe("Tie it to the next commit"),
    },
    async run(call, { before_commit, ...draft }) {
      const note = await (await startNote(call)).save({ ...draft, beforeCommit: before_commit });
      const [path, ...others] = note.paths;
      const place = `${path ? ` on ${path}` : ""}${others.length > 0 ? ` +${others.length}` : ""}`;
      const unreasoned = `With no why or wrong it will not reach later sessions. To add one, write it again with supersedes: ["${shortId(note.id)}"].`;
      return [
        `Recorded ${note.id} (private ${note.kind}${place}).`,
        ...(note.took === "uncommitted" && note.kind !== "change" && others.length > 0
          ? [`With no paths it took the uncommitted files: ${note.paths.join(", ")}.`]
          : []),
        ...note.unmatched.map((typed) => `${typed} matches nothing in the work tree; it was recorded as sent.`),
        ...(note.givesReason ? [] : [unreasoned]),
      ];
    },
  }),
  defineTool({
    name: "note-confirm",
    description: "Say that a note still holds for the code as it is now.",
    effect: "adds",
    input: { id: text() },
    run: async (call, { id }) => done("Confirmed", await confirmNote(call, id)),
  }),
  defineTool({
    name: "note-move",
    description: "Say that a note is about other code now.",
    effect: "adds",
    input: { id: text(), paths: texts("Files, folders, globs or file:10-12") },
    run: async (call, { id, paths }) => done("Moved", await moveNote(call, id, { paths })),
  }),
  defineTool({
    name: "note-retire",
    description: "Say that a note no longer holds.",
    effect: "changes",
    input: { id: text(), why: text("The reason") },
    run: async (call, { id, why }) => done("Retired", await retireNote(call, id, { why })),
  }),
];

function done(verb: string, { short_id }: NoteView): string[] {
  return [`${verb} ${short_id}. That is private until the user publishes it.`];
}
