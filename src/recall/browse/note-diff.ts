// The code that a reviewer needs beside a note: its change, what has happened to its code since, or else its lines.
import { isStale } from "../../anchors/freshness-levels.ts";
import { diffTexts } from "../../git/diff-texts.ts";
import { changesBetween, dirtyFiles, type FileChange } from "../../git/history/changes.ts";
import { readBlobs } from "../../git/objects/read-objects.ts";
import type { Repository } from "../../git/repository.ts";
import { asLines } from "../../index/history/line-history.ts";
import type { Reader } from "../../notes/read/reader.ts";
import type { NoteWithState } from "../../notes/read/state.ts";
import { confirmationsIn, lastOf } from "../../notes/upkeep/records.ts";
import { clip } from "../../platform/text.ts";
import { pathsCover } from "../../store/paths/globs.ts";
import { LARGEST_SHOWN, linesOf, readShownFile, shownLine } from "./shown-file.ts";

export interface DiffLine {
  /** `=` is a line that the note is about, where nothing is compared. */
  readonly sign: "+" | "-" | " " | "=";
  /** In the later text. Null for a line that was removed. */
  readonly number: number | null;
  readonly text: string;
}

export interface FileDiff {
  readonly path: string;
  readonly hunks: readonly (readonly DiffLine[])[];
  /** How many more lines it has. */
  readonly omitted: number;
}

export interface NoteDiff {
  /** The change in `commit`; the uncommitted one; all since `commit`; or the code as it stands. */
  readonly of: "commit" | "uncommitted" | "since" | "present";
  readonly commit: string | null;
  readonly files: readonly FileDiff[];
  readonly moreFiles: number;
}

const MOST = { files: 8, lines: 300, characters: 500, opening: 40 };
const CONTEXT = 3;

type Found = Pick<NoteDiff, "files" | "moreFiles">;

/** With `hasDrifted`, a note counts as stale although a record that is under review has confirmed it. */
export function diffOf(reader: Reader, held: NoteWithState, hasDrifted = false): NoteDiff | null {
  const { note, placement, condition } = held;
  const { repo } = reader.store;
  const { graph, head } = reader.checkout;
  const tip = head.tips[0];
  const known = (oid: string | null | undefined): string | null => (oid && graph.find(oid) ? oid : null);
  const commit = known(placement.commit);
  const lastSeen = hasDrifted ? undefined : (confirmationsIn(held.upkeep)[0] ?? lastOf(held.upkeep, "move"));
  const base = known(lastSeen?.note.anchor.sha) ?? commit ?? known(note.anchor.sha);
  const isChange = note.kind === "change";
  const isOnLines = !isChange && condition.partlyNoted.length > 0;
  const ways: [applies: boolean, NoteDiff["of"], commit: string | null, find: () => Found][] = [
    [(hasDrifted || isStale(condition.freshness)) && base !== null, "since", base, () => since(repo, held, base, tip)],
    [
      isChange ? placement.state === "pending" : note.anchor.dirty && !isOnLines,
      "uncommitted",
      null,
      () => since(repo, held, tip, tip),
    ],
    [commit !== null && !isOnLines, "commit", commit, () => inCommit(reader, held, commit ?? "")],
    [true, "present", null, () => asItStands(repo, held)],
  ];
  for (const [applies, of, at, find] of ways) {
    const found = applies ? find() : undefined;
    if (found && found.files.length > 0) return { of, commit: at, ...found };
  }
  return null;
}

type Moved = Pick<FileChange, "path" | "from">;

function concerns({ note, condition }: NoteWithState): (change: Moved) => boolean {
  const covers = [pathsCover(note.anchor), pathsCover(condition)];
  return ({ path, from }) => covers.some((has) => has(path) || (from !== undefined && has(from)));
}

function inCommit({ store: { repo }, checkout: { graph } }: Reader, held: NoteWithState, commit: string): Found {
  const [parent] = graph.find(commit)?.parents ?? [];
  const all = changesBetween(repo, parent === undefined ? undefined : graph.at(parent).oid, commit);
  const isOfAll = held.note.kind === "change" && held.note.anchor.paths.length === 0;
  return firstFiles(isOfAll ? all : all.filter(concerns(held)), ({ before, after }) =>
    hunksOf(repo, blobText(repo, before), blobText(repo, after)),
  );
}

/** From `base` to the work tree. Of a file whose lines are noted, only what touches those, if anything does. */
function since(repo: Repository, held: NoteWithState, base: string | null | undefined, tip: string | undefined): Found {
  const committed = base && tip && base !== tip ? changesBetween(repo, base, tip) : [];
  const dirty = dirtyFiles(repo);
  const formerly = new Map(committed.map(({ path, from }) => [path, from ?? path]));
  const changes: Moved[] = [
    ...committed.filter(({ path }) => !dirty.some((file) => (file.from ?? file.path) === path)),
    ...dirty.map(({ path, from = path }) => ({ path, from: formerly.get(from) ?? from })),
  ];
  return firstFiles(changes.filter(concerns(held)), ({ path, from }) => {
    const now = readShownFile(repo, path, [held]);
    const before = blobText(repo, base ? `${base}:${from ?? path}` : undefined);
    const hunks = hunksOf(repo, before, now.unshown === "missing" ? "" : now.text);
    const near = hunks.filter((hunk) => hunk.some(({ number }) => isNoted(held, path, number ?? -1)));
    return near.length > 0 ? near : hunks;
  });
}

function asItStands(repo: Repository, held: NoteWithState): Found {
  const { paths, globs, partlyNoted } = held.condition;
  const files = paths.filter((path) => !globs.includes(path)).map((path) => ({ path }));
  return firstFiles(files, ({ path }) => {
    const isWanted = (number: number): boolean =>
      partlyNoted.includes(path) ? isNoted(held, path, number, CONTEXT) : number <= MOST.opening;
    const hunks: DiffLine[][] = [];
    for (const [at, text] of linesOf(readShownFile(repo, path, [held]).text ?? "").entries()) {
      if (!isWanted(at + 1)) continue;
      if (hunks.at(-1)?.at(-1)?.number !== at) hunks.push([]);
      hunks.at(-1)?.push({ sign: isNoted(held, path, at + 1) ? "=" : " ", number: at + 1, text });
    }
    return hunks;
  });
}

function isNoted({ condition }: NoteWithState, path: string, number: number, around = 0): boolean {
  return (
    condition.partlyNoted.includes(path) &&
    condition.lines.some((one) => one.path === path && one.start - around <= number && number <= one.end + around)
  );
}

function firstFiles<Change extends { path: string }>(
  changes: readonly Change[],
  hunksIn: (change: Change) => DiffLine[][],
): Found {
  const files = changes.slice(0, MOST.files).flatMap((change) => {
    let room = MOST.lines;
    const hunks = hunksIn(change).flatMap((hunk) => {
      const kept = hunk.slice(0, Math.max(0, room));
      room -= hunk.length;
      return kept.length > 0
        ? [kept.map((line) => ({ ...line, text: shownLine(clip(line.text, MOST.characters)) }))]
        : [];
    });
    return hunks.length > 0 ? [{ path: shownLine(change.path), hunks, omitted: Math.max(0, -room) }] : [];
  });
  return { files, moreFiles: Math.max(0, changes.length - MOST.files) };
}

/** Empty where there is no such file, and undefined for one that is too large or no text. */
function blobText(repo: Repository, name: string | undefined): string | undefined {
  const [bytes] = name ? readBlobs(repo, [name], 16 * LARGEST_SHOWN).values() : [];
  if (!bytes) return "";
  return bytes.length > LARGEST_SHOWN || bytes.includes(0) ? undefined : asLines(bytes);
}

function hunksOf(repo: Repository, before: string | undefined, after: string | undefined): DiffLine[][] {
  if (before === undefined || after === undefined || before === after) return [];
  const hunks: DiffLine[][] = [];
  let number = 0;
  for (const line of diffTexts(repo, before, after)) {
    const [sign, text] = [line.charAt(0) || " ", line.slice(1)];
    if (sign === "@") {
      number = Number(line.match(/ \+(\d+)/)?.[1]);
      hunks.push([]);
    } else if (sign === "-") hunks.at(-1)?.push({ sign, number: null, text });
    else if (sign === "+" || sign === " ") hunks.at(-1)?.push({ sign, number: number++, text });
  }
  return hunks;
}
