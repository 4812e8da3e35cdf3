/** Raise it with any change to the tables, or to how a note becomes rows and terms. */
export const SCHEMA_VERSION = 14;

/** The row of a commit's message has the commit's seq for its key. Every other note's key is this or above. */
export const FIRST_NOTE_KEY = 2 ** 24;

/** In the column `scope`, for a row that no list shows. */
export const DERIVED = "derived";

export const SCHEMA = `
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- A place that holds records: a writer's ref, or a shelf of the private log.
CREATE TABLE sources (
  name TEXT PRIMARY KEY, user TEXT NOT NULL, device TEXT NOT NULL, origin TEXT NOT NULL,
  tip TEXT, tree TEXT NOT NULL DEFAULT '{}', problem TEXT, keys TEXT NOT NULL, verdict TEXT NOT NULL
) WITHOUT ROWID;

-- One file of a source. Its version is a blob id, or a private file's size and time.
CREATE TABLE copies (
  user TEXT NOT NULL, id TEXT NOT NULL, source TEXT NOT NULL, version TEXT NOT NULL, seen INTEGER NOT NULL,
  problem TEXT, PRIMARY KEY (user, id, source)
) WITHOUT ROWID;
CREATE INDEX copies_by_source ON copies (source);
CREATE INDEX copies_with_problems ON copies (problem) WHERE problem IS NOT NULL;

CREATE TABLE tombstones (
  user TEXT NOT NULL, id TEXT NOT NULL, source TEXT NOT NULL, PRIMARY KEY (user, id, source)
) WITHOUT ROWID;

-- The records whose copies changed, and whose rows below are yet to be made again.
CREATE TABLE queue (user TEXT NOT NULL, id TEXT NOT NULL, PRIMARY KEY (id, user)) WITHOUT ROWID;

-- One row for each record, from its best copy. The text is apart, so that filters read little.
-- The author is the user, or for an inferred note the commit's; the name is in lower case, for filters.
CREATE TABLE notes (
  key INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL, user TEXT NOT NULL, device TEXT NOT NULL,
  own INTEGER NOT NULL, scope TEXT NOT NULL, kind TEXT NOT NULL, inferred INTEGER NOT NULL,
  reasoned INTEGER NOT NULL, created INTEGER NOT NULL, display TEXT NOT NULL, verdict TEXT NOT NULL,
  author TEXT NOT NULL, author_name TEXT NOT NULL
);
INSERT INTO sqlite_sequence VALUES ('notes', ${FIRST_NOTE_KEY});
CREATE UNIQUE INDEX notes_by_id ON notes (id, user);
CREATE INDEX notes_by_short_id ON notes (substr(id, 13));
CREATE INDEX notes_by_time ON notes (created);
CREATE INDEX notes_by_writer ON notes (own, user, verdict, scope, display);
CREATE TABLE note_content (key INTEGER PRIMARY KEY, json TEXT NOT NULL);

-- Exact look-ups: by path, file name, model name and so on. See labels.ts.
CREATE TABLE labels (
  label TEXT NOT NULL, created INTEGER NOT NULL, note INTEGER NOT NULL, PRIMARY KEY (label, created, note)
) WITHOUT ROWID;

-- Holds the output of terms.ts, so the tokenizer has only to split at spaces.
CREATE VIRTUAL TABLE note_terms USING fts5 (title, body, place, tokenize = 'ascii');
INSERT INTO note_terms (note_terms, rank) VALUES ('secure-delete', 1);
CREATE TABLE term_counts (term TEXT PRIMARY KEY, notes INTEGER NOT NULL) WITHOUT ROWID;

-- Parents come before children in seq. A commit's size counts it and all its ancestors.
CREATE TABLE commits (
  seq INTEGER PRIMARY KEY, oid TEXT NOT NULL UNIQUE, parents TEXT NOT NULL, size INTEGER NOT NULL,
  user TEXT NOT NULL, committed INTEGER NOT NULL
);

-- The commits that some tips reach, as one bit for each seq.
CREATE TABLE histories (name TEXT PRIMARY KEY, tips TEXT NOT NULL, members TEXT NOT NULL, authors TEXT NOT NULL);

-- The files that each commit touches, and its renames under the labels of the new name.
CREATE TABLE changed_paths (path TEXT NOT NULL, seq INTEGER NOT NULL, PRIMARY KEY (path, seq)) WITHOUT ROWID;
CREATE INDEX changed_paths_by_commit ON changed_paths (seq);
CREATE TABLE renames (
  label TEXT NOT NULL, seq INTEGER NOT NULL, "from" TEXT NOT NULL, "to" TEXT NOT NULL, PRIMARY KEY (label, seq, "from")
) WITHOUT ROWID;

-- The commits whose rows in notes are yet to be made again, and what the file copied-commits says.
CREATE TABLE commit_queue (seq INTEGER PRIMARY KEY);
CREATE TABLE copied_commits (oid TEXT PRIMARY KEY, is_copied INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE reformats (oid TEXT PRIMARY KEY) WITHOUT ROWID;

-- The blame of the files that were last looked at. See history/line-history.ts.
CREATE TABLE line_histories (
  path TEXT PRIMARY KEY, version TEXT NOT NULL, ignored TEXT NOT NULL, tip TEXT NOT NULL,
  origins TEXT NOT NULL, text TEXT NOT NULL
);

-- The commits found to carry a note's change, among those up to a seq. It holds for every worktree.
CREATE TABLE searches (note INTEGER PRIMARY KEY, json TEXT NOT NULL);
-- A note's code as history has it, and what has been found out about it since.
CREATE TABLE baselines (note INTEGER PRIMARY KEY, json TEXT NOT NULL);

-- The dbt lineage of each worktree, and what was read from each file to make it. See lineage.ts.
CREATE TABLE lineage (
  tree TEXT NOT NULL, id TEXT NOT NULL, path TEXT, name TEXT NOT NULL, alias TEXT NOT NULL,
  json TEXT NOT NULL, children TEXT NOT NULL, hash TEXT NOT NULL, UNIQUE (id, tree)
);
CREATE INDEX lineage_by_path ON lineage (path, tree);
CREATE INDEX lineage_by_name ON lineage (name, tree);
CREATE INDEX lineage_by_alias ON lineage (alias, tree);
CREATE TABLE lineage_memos (tree TEXT NOT NULL, key TEXT NOT NULL, version TEXT NOT NULL, json TEXT NOT NULL, UNIQUE (tree, key));

PRAGMA user_version = ${SCHEMA_VERSION};
`;
