import type { Tool } from "../tool.ts";
import { NOTE_READING_TOOLS } from "./read-notes.ts";
import { NOTE_WRITING_TOOLS } from "./write-notes.ts";

/** Names and arguments are a public contract. No tool publishes, syncs or sets up a repository. */
export const TOOLS: readonly Tool[] = [...NOTE_WRITING_TOOLS, ...NOTE_READING_TOOLS];
