// The tools that `setup` connects: notes, their upkeep, and everyday work on tasks. Their listing stays under 8 KB.
import type { Tool } from "@modelcontextprotocol/server";

const CORE = [
  ...["note-write", "note-search", "note-show", "note-why", "note-confirm", "note-move", "note-retire"],
  ...["briefing", "session-summary", "task-list", "task-get", "task-create", "task-update", "task-start"],
];

/** What every tool repeats is left out: the words on `directory`, and the hints that say what the protocol assumes. */
export function coreOf(listed: readonly Tool[]): Tool[] {
  return listed
    .filter(({ name }) => CORE.includes(name))
    .map(({ inputSchema, annotations: { readOnlyHint, destructiveHint, ...hints } = {}, ...tool }) => ({
      ...tool,
      inputSchema: { ...inputSchema, properties: { ...inputSchema.properties, directory: { type: "string" } } },
      annotations: {
        ...hints,
        ...(readOnlyHint && { readOnlyHint }),
        ...(destructiveHint === false && { destructiveHint }),
      },
    }));
}
