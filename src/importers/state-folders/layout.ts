// The Markdown backlog's folders and files, which `import` reads and `task export` writes.

/** Each folder with our status for it, in the order in which a task passes through them. */
export const FOLDERS = {
  queued: "pending",
  active: "in_progress",
  paused: "paused",
  done: "done",
  abandoned: "dropped",
} as const;

export type StateFolder = keyof typeof FOLDERS;

export const STATE_FOLDERS = Object.keys(FOLDERS).filter(isStateFolder);

export const INBOX_FILE = "inbox.md";
export const DISCARDS_FILE = "inbox-discards.md";
export const INDEX_FILE = "index.md";

export function isStateFolder(name: string): name is StateFolder {
  return Object.hasOwn(FOLDERS, name);
}
