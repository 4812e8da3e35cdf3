// Prints for the notes that came without, or without marks of tokens: the Python tool's, the first release's, inferred
// ones, and those on secrets. They are made from the note's commit, where this clone has it, and are never stored.
import { changesOfCommits } from "../../git/history/changes.ts";
import { readCommits } from "../../git/history/commits.ts";
import type { Repository } from "../../git/repository.ts";
import type { IndexedNote } from "../../index/queries/notes.ts";
import { batchesOf, unique } from "../../platform/lists.ts";
import type { Print } from "../../store/formats/note.ts";
import { blobsOf, editsOf, NOTHING_WITHHELD, readFiles } from "./edits.ts";
import { notedPart, printsOf } from "./marking.ts";

/** By key. A note whose commit is not here, or changes nothing, is left out. */
export function derivePrints(repo: Repository, notes: readonly IndexedNote[]): Map<number, Print[]> {
  const prints = new Map<number, Print[]>();
  for (const batch of batchesOf(notes, 200)) {
    const present = readCommits(repo, unique(batch.map(({ note }) => note.anchor.sha))).map(({ oid }) => oid);
    const changes = changesOfCommits(repo, present);
    const parts = batch.map(({ key, note: { anchor } }) => ({
      key,
      part: notedPart(changes.get(anchor.sha) ?? [], anchor),
    }));
    const files = readFiles(repo, blobsOf(parts.flatMap(({ part }) => part)));
    for (const { key, part } of parts)
      if (part.length > 0) prints.set(key, printsOf(editsOf(part, files), NOTHING_WITHHELD));
  }
  return prints;
}
