// Keeps a row in the index for each decision record of the work tree. The file stays the only copy.

import { join, posix } from "node:path";
import { commitsTouching } from "../../index/history/changed-paths.ts";
import { readMeta, writeMeta } from "../../index/meta.ts";
import { lastNoteKey } from "../../index/queries/health.ts";
import { type DecisionRecord, readDecisionRecord } from "../../index/reasons/decision-record.ts";
import { foldersInHistory, recordFiles } from "../../index/reasons/record-files.ts";
import type { HeldNote } from "../../index/refresh/choose-copy.ts";
import { addNotes, removeNotes } from "../../index/refresh/note-rows.ts";
import { asList, type Database, LIST } from "../../index/sqlite.ts";
import { checkDeadline } from "../../platform/clock.ts";
import { readOwnText } from "../../platform/files.ts";
import { sha256 } from "../../platform/hash.ts";
import { unique } from "../../platform/lists.ts";
import { recordIdOf } from "../../store/formats/ids.ts";
import { EMPTY_ANCHOR } from "../../store/formats/note.ts";
import { LIMITS } from "../../store/limits.ts";
import { isRepoPath } from "../../store/paths/repo-path.ts";
import type { Store } from "../../store/store.ts";
import { existsInWorkTree } from "../typed-paths.ts";

/** No user has this id, so a record's row never stands for a writer's note. */
const NOBODY = "record";

interface Followed {
  readonly versions: Readonly<Record<string, string>>;
  /** Those that state no date, and whose first commit had not been made or read. */
  readonly undated: readonly string[];
}

/** True if any row changed. Worktrees share the rows, which are of the one that was read last. */
export function followRecords({ repo, config }: Store, index: Database): boolean {
  const files = config.read_decision_records && !repo.bare ? recordFiles(repo.root, foldersInHistory(index)) : {};
  const firstCommitted = (path: string): number | undefined => commitsTouching(index, path)[0]?.committed;
  const changes = (): { changed: string[]; undated: string[] } => {
    const { versions = {}, undated = [] } = readMeta<Followed>(index, "records") ?? {};
    const edited = Object.keys({ ...versions, ...files }).filter((path) => versions[path] !== files[path]);
    const changed = unique([...edited, ...undated.filter((path) => firstCommitted(path) !== undefined)]);
    return { changed, undated: undated.filter((path) => !changed.includes(path)) };
  };
  if (changes().changed.length === 0) return false;
  index.transaction(() => {
    const { changed, undated } = changes();
    const sql = `SELECT key FROM notes WHERE user = ? AND id IN ${LIST}`;
    removeNotes(index, index.column("key", sql, NOBODY, asList(changed.map(idOf))));
    let key = lastNoteKey(index);
    const rows = changed.flatMap((path) => {
      checkDeadline(repo.deadline);
      const record = files[path] && readDecisionRecord(readOwnText(join(repo.root, path)));
      if (!record) return [];
      const created = record.date ?? firstCommitted(path);
      if (created === undefined) undated.push(path);
      const named = pathsNamed(record, path).filter((other) => !files[other] && existsInWorkTree(repo, other));
      return [{ key: ++key, held: heldNoteOf(record, [path, ...named], created ?? Date.now(), Object.keys(files)) }];
    });
    addNotes(index, rows);
    writeMeta(index, "records", { versions: files, undated } satisfies Followed);
  });
  return true;
}

/** The same in every clone, so that a teammate's correction of it holds here. */
function idOf(path: string): string {
  return recordIdOf(0, sha256(path));
}

/** A folder at the top, such as `src`, would bring the record for nearly every file. */
function pathsNamed({ mentions }: DecisionRecord, own: string): string[] {
  const paths = mentions.map((text) => (/^\.\.?\//.test(text) ? posix.join(posix.dirname(own), text) : text));
  const bare = paths.map((path) => path.replace(/^\/|\/\**$|:\d+$/g, ""));
  return unique(bare.filter((path) => isRepoPath(path) && /.[./]./.test(path))).slice(0, 200);
}

function heldNoteOf(
  record: DecisionRecord,
  paths: readonly string[],
  created: number,
  all: readonly string[],
): HeldNote {
  const [path = ""] = paths;
  const { status, body, brief } = record;
  const isReplaced = (other: string): boolean =>
    other !== path &&
    posix.dirname(other) === posix.dirname(path) &&
    record.supersedes.includes(Number(posix.basename(other).match(/\d+/)?.[0]));
  return {
    note: {
      ...{ id: idOf(path), kind: "decision", provenance: "user-written", capturedVia: "decision-record", created },
      ...{ topic: body.summary ?? "", display: "", body },
      // A proposal replaces nothing yet.
      supersedes: status === "proposed" || status === "rejected" ? [] : all.filter(isReplaced).map(idOf),
      anchor: { ...EMPTY_ANCHOR, paths: paths.slice(0, LIMITS.paths) },
    },
    ...{ user: NOBODY, device: "", own: true, scope: "shared", verdict: "unverified", pending: false },
    ...{ privateFields: [], differingDevices: [], isDerived: true, brief, record: { path, status } },
  };
}
