/** Lengths count code points. docs/limits.md states each of these. */
export const LIMITS = {
  topic: 200,
  summary: 600,
  bodyField: 2000,
  displayName: 60,
  anchorText: 300,
  paths: 40,
  defaultEntryBytes: 32 * 1024,
  fetchedRecordBytes: 64 * 1024,
  recordsPerRef: 200_000,
  /** The Python tool reads no further into a ref. */
  recordsReadByPython: 5000,
  taskTitle: 200,
  taskBodyBytes: 48 * 1024,
  /** A source, a reason for a block, or a link's address or label. */
  taskLine: 2000,
  slug: 100,
  tag: 60,
  statusName: 40,
  taskRecordsPerRef: 100_000,
  taskBytesPerRef: 64 * 1024 * 1024,
  inputBytes: 1024 * 1024,
  /** A note or a task's front matter, as it is typed: room for the largest with every character escaped. */
  yamlBytes: 128 * 1024,
  hookInputBytes: 16 * 1024 * 1024,
  decisionRecordBytes: 256 * 1024,
  /** The newest that are read for their reasons. */
  commitsRead: 50_000,
  promptCharacters: 8000,
  digestCharacters: 1500,
  rulesCharacters: 1200,
  turnCharacters: 4500,
} as const;
