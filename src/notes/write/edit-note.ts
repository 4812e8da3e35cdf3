import { usageError } from "../../platform/errors.ts";
import { oneLine } from "../../platform/text.ts";
import { shortId } from "../../store/formats/ids.ts";
import { type Anchor, type Note, type Provenance, WRITTEN_FIELDS } from "../../store/formats/note.ts";
import { pathsCover } from "../../store/paths/globs.ts";
import { type PrivateNote, readPrivateNote, updatePrivateNote } from "../../store/private-log.ts";
import type { Store } from "../../store/store.ts";
import { noSuchNote } from "../read/note-names.ts";
import { chooseAnchor } from "./choose-anchor.ts";
import { type Author, checkLimits, cleanBody, cleanText, type Draft, parseKind, topicFrom } from "./draft.ts";
import { type NotedPaths, resolveTypedPaths } from "./noted-paths.ts";
import { typedPaths, watchesNow } from "./present-code.ts";
import { resolveSuperseded } from "./supersede.ts";

/** A note's own text, for the editor. A topic that only repeats the summary is left to follow it. */
export function draftOf({ kind, topic, body, anchor }: Note): Draft {
  return { kind, topic: topic === topicFrom(body.summary ?? "") ? "" : topic, ...body, paths: typedPaths(anchor) };
}

/** Changes the fields that `changes` has. An empty text clears its field. A path that the editor only showed is not thereby named. */
export async function editNote(
  store: Store,
  id: string,
  changes: Draft,
  author: Author,
  { inEditor = false } = {},
): Promise<PrivateNote> {
  const before = readPrivateNote(store, id)?.note;
  const { paths, commit } = changes;
  if (before) checkEditable(before, changes);
  const movesPaths = before && paths && String(paths) !== String(draftOf(before).paths);
  const moved = movesPaths
    ? await withPaths(store, before.anchor, resolveTypedPaths(store.repo, author.cwd, paths))
    : undefined;
  const anchor =
    before && commit ? await withCommit(store, { ...before, anchor: moved ?? before.anchor }, commit) : moved;
  const supersedes = changes.supersedes && (await resolveSuperseded(store, changes.supersedes.filter(Boolean))).ids;
  const edited = updatePrivateNote(store, id, ({ shelf, note }) => {
    const texts = WRITTEN_FIELDS.flatMap((field) => (changes[field] === undefined ? [] : [[field, changes[field]]]));
    const body = cleanBody({ ...note.body, ...Object.fromEntries(texts) });
    const wasTaken = (path: string): boolean => note.anchor.paths.includes(path) && !note.named?.paths.includes(path);
    const named = (anchor ?? note.anchor).paths.filter((path) => !(inEditor && wasTaken(path)));
    const next: Note = {
      ...note,
      kind: changes.kind ? parseKind(changes.kind) : note.kind,
      topic: oneLine(cleanText(changes.topic ?? draftOf(note).topic ?? "")) || topicFrom(body.summary ?? ""),
      body,
      anchor: anchor ?? note.anchor,
      supersedes: supersedes ?? note.supersedes,
      ...(anchor && note.waiting ? { waiting: commit ? undefined : { ...note.waiting, takes_paths: false } } : {}),
    };
    const isSame = JSON.stringify(next) === JSON.stringify(note);
    if (!isSame) checkLimits(next);
    const provenance = isSame ? note.provenance : provenanceAfterEdit(note.provenance, author);
    const given = { paths: paths ? named : (note.named?.paths ?? []), ...(commit ? { commit: true } : {}) };
    return {
      shelf: commit ? "private" : shelf,
      note: { ...next, provenance, ...(paths || commit ? { named: { ...note.named, ...given } } : {}) },
    };
  });
  if (edited) return edited;
  throw noSuchNote(id);
}

/** Of an upkeep record only the words can change. */
function checkEditable(note: Note, { kind, paths, supersedes, commit }: Draft): void {
  const differs = (given: unknown, present: unknown): boolean =>
    given !== undefined && String(given) !== String(present);
  const { upkeep, supersedes: corrected } = note;
  if (
    !upkeep ||
    !(commit || differs(kind, note.kind) || differs(paths, draftOf(note).paths) || differs(supersedes, corrected))
  )
    return;
  const hint = `Run \`logbook ${upkeep.action} ${shortId(upkeep.note)}\` again, which replaces it.`;
  throw usageError(
    "not-a-note",
    `${shortId(note.id)} is an upkeep record, of which only the words can be edited.`,
    hint,
  );
}

/** Paths that were only taken from the work at hand give way to the commit's, if it touches none of them. */
async function withCommit(store: Store, { kind, anchor, named }: Note, commit: string): Promise<Anchor> {
  const request = { kind, commit, cwd: store.repo.root, ignoring: undefined };
  const ofCommit = (await chooseAnchor(store, { ...request, paths: [], takesNoPaths: false })).anchor;
  const isApart = !ofCommit.paths.some(pathsCover(anchor)) && named?.paths.length === 0;
  if (kind === "change" && isApart) return ofCommit;
  const same = (await chooseAnchor(store, { ...request, paths: anchor.paths, takesNoPaths: true })).anchor;
  // Typed line numbers meant the file as it was then.
  return anchor.lines.length > 0 ? { ...same, lines: anchor.lines, watch: anchor.watch } : same;
}

/** New paths are watched as they stand now. Nothing stays behind of a path that was taken away. */
async function withPaths(store: Store, anchor: Anchor, noted: NotedPaths): Promise<Anchor> {
  const { paths, globs, names, lines } = noted;
  const watch = await watchesNow(store, noted);
  const [covers, covered] = [pathsCover(noted), pathsCover(anchor)];
  const keepsWatch = (path: string): boolean => ![...lines, ...anchor.lines].some((range) => range.path === path);
  return {
    ...anchor,
    ...{ paths, globs, names, lines },
    prints: anchor.prints.filter(({ path }) => covers(path) || !covered(path)),
    watch: watch.map((fresh) => anchor.watch.find(({ path }) => path === fresh.path && keepsWatch(path)) ?? fresh),
  };
}

function provenanceAfterEdit(before: Provenance, author: Author): Provenance {
  if (author.agent) return "agent-written";
  return before === "user-written" ? before : "user-edited";
}
