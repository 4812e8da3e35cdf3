// A note must be found under the file or folder that its code has gone to. That is learnt when the note is judged, so
// the notes whose code new commits may have moved are judged at once.
import type { Condition } from "../../anchors/freshness.ts";
import { ifPossible } from "../../anchors/worktree.ts";
import { filesThatLostLines } from "../../git/history/changed-lines.ts";
import { isPartialClone } from "../../git/repository.ts";
import { pathsTouchedBy } from "../../index/history/changed-paths.ts";
import { readMeta, writeMeta } from "../../index/meta.ts";
import { forgetSummaries } from "../../index/noted-files.ts";
import { lastNoteKey } from "../../index/queries/health.ts";
import { filterNotes, type IndexedNote, notesByKey } from "../../index/queries/notes.ts";
import { refileNotes } from "../../index/refresh/note-rows.ts";
import { outOfTime } from "../../platform/clock.ts";
import { unique } from "../../platform/lists.ts";
import { STAND_IN } from "../../store/formats/note.ts";
import { nameOfFile } from "../../store/paths/repo-path.ts";
import { labelsCovering } from "../read/find-notes.ts";
import type { Reader } from "../read/reader.ts";

/** HEAD and the newest note, when this worktree last looked. */
interface Followed {
  readonly tip: string;
  readonly key: number;
}

/** `reconcile`, `list --stale` and a hook's background process judge every note. */
const MOST = { notes: 200, commits: 2000, commitsInHook: 30 };

export function followNewCommits(reader: Reader, judge: (notes: readonly IndexedNote[]) => unknown): void {
  const { store, index, checkout } = reader;
  const name = `followed:${store.repo.gitDir}`;
  const [known, now] = [readMeta<Followed>(index, name), { tip: checkout.head.tips[0] ?? "", key: lastNoteKey(index) }];
  const isHook = store.repo.deadline !== undefined;
  if (index.isInMemory || (known?.tip === now.tip && (isHook || known.key === now.key))) return;
  const written =
    "SELECT key FROM notes WHERE key > ? AND NOT inferred AND scope != ? AND NOT (own AND ?) ORDER BY key DESC LIMIT ?";
  ifPossible(reader, () => {
    // A note that was just written here is about the code as it is.
    const arrived = isHook
      ? []
      : index.column<number>("key", written, known?.key ?? 0, STAND_IN, Number(Boolean(known?.key)), MOST.notes);
    const moved = known && known.tip !== now.tip && now.key > 0 ? notesOnMovedCode(reader, known.tip, now.tip) : [];
    const notes = notesByKey(index, unique([...arrived, ...moved]));
    if (notes.length > 0) judge(notes);
    writeMeta(index, name, isHook ? { ...now, key: known?.key ?? 0 } : now);
  });
}

function notesOnMovedCode(reader: Reader, from: string, to: string): number[] {
  const { store, index, checkout } = reader;
  const [before, after] = [from, to].map((oid) => checkout.graph.find(oid));
  const arrived = before && after ? checkout.graph.between([before.seq], [after.seq]) : [];
  if (arrived.length === 0 || arrived.length > MOST.commits || isPartialClone(store.repo)) return [];
  if (arrived.length > MOST.commitsInHook && store.repo.deadline !== undefined) throw outOfTime();
  const notesOn = (paths: readonly string[], most: number): number[] => {
    const { exact, wider } = labelsCovering(reader, paths);
    const labels = [...exact, ...wider];
    return labels.length > 0 ? filterNotes(index, { labels, inferred: false }, most).map(({ key }) => key) : [];
  };
  // One new commit with a single parent is the usual case, and the index knows its files without git.
  const touched = after && String(after.parents) === String(before?.seq) ? pathsTouchedBy(index, after.seq) : [];
  if (touched.length > 0 && notesOn(touched, 1).length === 0) return [];
  return notesOn(filesThatLostLines(store.repo, from, to), MOST.notes);
}

/** Adds the places that notes' code has gone to. They are never taken away, since another branch may differ. */
export function fileUnderPresentPaths(
  reader: Reader,
  notes: readonly IndexedNote[],
  conditionOf: (held: IndexedNote) => Condition | undefined,
): void {
  const { store, index } = reader;
  const newPaths = (held: IndexedNote): string[] => {
    const filed = [...(held.movedTo ?? held.note.anchor).paths, ...(held.followedTo?.paths ?? [])];
    return conditionOf(held)?.paths.filter((path) => !filed.includes(path)) ?? [];
  };
  const gone = notes.filter(
    (held) => held.note.provenance !== "inferred" && !held.record && !held.note.upkeep && newPaths(held).length > 0,
  );
  if (gone.length === 0 || reader.readFile) return;
  ifPossible(reader, () =>
    index.transaction(() => {
      const rows = notesByKey(
        index,
        gone.map(({ key }) => key),
      ).map((held) => {
        const paths = [...(held.followedTo?.paths ?? []), ...newPaths(held)];
        const globs = paths.filter((path) =>
          [held.followedTo, conditionOf(held)].some((one) => one?.globs.includes(path)),
        );
        const names = paths.flatMap((path) => (globs.includes(path) ? [] : (nameOfFile(path) ?? [])));
        return { ...held, followedTo: { paths, globs, names } };
      });
      refileNotes(index, rows);
      if (!index.isInMemory) forgetSummaries(store.dir);
    }),
  );
}
