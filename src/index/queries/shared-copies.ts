// What a teammate would see of our own notes. The index holds them with their private parts.
import { readBlobs } from "../../git/objects/read-objects.ts";
import type { Repository } from "../../git/repository.ts";
import { decodeNote } from "../../store/formats/note-format.ts";
import { LIMITS } from "../../store/limits.ts";
import { asList, type Database } from "../sqlite.ts";
import type { IndexedNote } from "./notes.ts";

/** Each note as it was published, read from its blob. One that was not published is left out. */
export function asPublished(repo: Repository, index: Database, notes: readonly IndexedNote[]): IndexedNote[] {
  const shared = notes.filter(({ scope }) => scope === "shared");
  // The own ref's copy comes last, so that it is the one that the map keeps.
  const sql = `SELECT notes.key, version FROM json_each(?) AS wanted CROSS JOIN notes ON notes.key = wanted.value
    JOIN copies ON copies.user = notes.user AND copies.id = notes.id JOIN sources ON sources.name = copies.source
    WHERE copies.problem IS NULL AND (origin = 'own' OR (origin = 'fetched' AND sources.verdict IN ('verified', 'unverified')))
    ORDER BY origin = 'own', seen DESC`;
  const ownKeys = shared.filter(({ own }) => own).map(({ key }) => key);
  const rows = index.all<{ key: number; version: string }>(sql, asList(ownKeys));
  const versions = new Map(rows.map(({ key, version }) => [key, version]));
  const blobs = readBlobs(repo, [...versions.values()], LIMITS.fetchedRecordBytes);
  return shared.flatMap((held) => {
    if (!held.own) return [held];
    const blob = blobs.get(versions.get(held.key) ?? "");
    const note = blob && decodeNote(blob, held.note.id);
    return typeof note === "object"
      ? [{ ...held, note, branch: note.anchor.branch, pending: false, privateFields: [] }]
      : [];
  });
}
