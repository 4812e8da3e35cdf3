import type { Tool } from "../tool.ts";
import { INBOX_TOOLS } from "./inbox.ts";
import { NOTE_READING_TOOLS } from "./read-notes.ts";
import { TASK_READING_TOOLS } from "./read-tasks.ts";
import { RECORD_TOOLS } from "./records.ts";
import { SECTION_TOOLS } from "./sections.ts";
import { SESSION_TOOLS } from "./sessions.ts";
import { NOTE_WRITING_TOOLS } from "./write-notes.ts";
import { TASK_WRITING_TOOLS } from "./write-tasks.ts";

/** Names and arguments are a public contract. No tool publishes, syncs or sets up a repository. */
export const TOOLS: readonly Tool[] = [
  ...NOTE_WRITING_TOOLS,
  ...NOTE_READING_TOOLS,
  ...SESSION_TOOLS,
  ...TASK_READING_TOOLS,
  ...TASK_WRITING_TOOLS,
  ...SECTION_TOOLS,
  ...RECORD_TOOLS,
  ...INBOX_TOOLS,
];
