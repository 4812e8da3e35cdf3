// Writes the private record that confirms, moves or retires a note.
import { LogbookError, usageError } from "../../platform/errors.ts";
import { newRecordId, shortId } from "../../store/formats/ids.ts";
import { type Anchor, EMPTY_ANCHOR, isStandIn, type Note, type UpkeepAction } from "../../store/formats/note.ts";
import { removePrivateNote, savePrivateNote } from "../../store/private-log.ts";
import { requireWriter, type Store } from "../../store/store.ts";
import { findNote } from "../read/find-notes.ts";
import { noSuchNote, notANote } from "../read/note-names.ts";
import { withReader } from "../read/reader.ts";
import { type NoteWithState, withState } from "../read/state.ts";
import { existsInWorkTree } from "../typed-paths.ts";
import { chooseAnchor } from "../write/choose-anchor.ts";
import { type Author, checkLimits, cleanText } from "../write/draft.ts";
import { resolveTypedPaths } from "../write/noted-paths.ts";
import { namedPathsOf, typedPaths, watchesNow } from "../write/present-code.ts";

export interface UpkeepRequest {
  readonly action: UpkeepAction;
  /** Any name of the note. */
  readonly name: string;
  /** For a move: as typed, relative to the author's folder. */
  readonly paths?: readonly string[];
  readonly why?: string;
}

const SUMMARIES: Record<UpkeepAction, (id: string) => string> = {
  confirm: (id) => `Confirms that note ${id} still holds`,
  move: (id) => `Moves note ${id} to other code`,
  retire: (id) => `Retires note ${id}`,
};

export async function writeUpkeep(
  store: Store,
  request: UpkeepRequest,
  author: Author,
): Promise<{ record: Note; kept: NoteWithState }> {
  requireWriter(store);
  const { action, name } = request;
  const why = cleanText(request.why ?? "");
  checkRequest(request, why);
  const [kept] = await withReader(store, {}, (reader) => withState(reader, [findNote(reader, name)]));
  if (!kept) throw noSuchNote(name);
  checkInForce(kept, action);
  const place = action === "retire" ? { anchor: EMPTY_ANCHOR } : await placeOf(store, kept, request, author);
  const [created, summary] = [Date.now(), SUMMARIES[action](shortId(kept.note.id))];
  const tick = 1 + Math.max(0, ...kept.upkeep.map(({ note }) => note.upkeep?.tick ?? 0));
  const record: Note = {
    ...{ id: newRecordId(created), kind: "finding", topic: summary, created, display: "" },
    provenance: author.agent ? "agent-written" : "user-written",
    capturedVia: author.agent ?? "cli",
    // This is how a reader that knows no upkeep comes to drop a retired note.
    supersedes: action === "retire" ? [kept.note.id] : [],
    upkeep: { action, note: kept.note.id, user: kept.note.provenance === "inferred" ? "" : kept.user, tick },
    body: { summary, ...(why ? { why } : {}) },
    ...place,
  };
  checkLimits(record);
  savePrivateNote(store, { shelf: "private", note: record });
  for (const { note, own, scope } of kept.upkeep)
    if (own && scope === "private" && replaces(record, note)) removePrivateNote(store, note.id);
  return { record, kept };
}

/** A slip that was put right before publishing should never leave. */
function replaces(record: Note, earlier: Note): boolean {
  if (record.upkeep?.action === "move") return true;
  return record.upkeep?.action === earlier.upkeep?.action && record.anchor.branch === earlier.anchor.branch;
}

function checkRequest({ action, name, paths }: UpkeepRequest, why: string): void {
  if (action === "retire" && !why) {
    throw usageError(
      "no-reason",
      "A note is retired with a reason.",
      `Try: logbook retire ${name} --why "What changed"`,
      { operation: "notes.retire", advice: "Send why." },
    );
  }
  if (action === "move" && !paths?.some((path) => /[^\s,]/.test(path))) {
    throw usageError(
      "no-paths",
      "Name the code that it is about now.",
      `Try: logbook move ${name} --paths file:10-12`,
      { operation: "notes.move", advice: "Send paths." },
    );
  }
}

function checkInForce({ note, supersededBy, upkeep }: NoteWithState, action: UpkeepAction): void {
  const id = shortId(note.id);
  if (note.upkeep || isStandIn(note)) throw notANote(note.id, note.upkeep?.note ?? note.supersedes[0] ?? "");
  const retirement = upkeep.findLast((record) => record.note.upkeep?.action === "retire");
  const isUndoable = retirement?.own && retirement.scope === "private";
  if (retirement && !(isUndoable && action === "retire")) {
    throw new LogbookError("retired", `Note ${id} is retired.`, {
      hint: isUndoable
        ? `\`logbook delete ${shortId(retirement.note.id)}\` takes that back.`
        : `If it holds after all, write it again: logbook note --supersedes ${id}`,
      remedy: { operation: "notes.write", arguments: { supersedes: [id] } },
    });
  }
  const [correction] = supersededBy;
  if (correction && !retirement) {
    const hint = `Name ${shortId(correction)}, which has taken its place.`;
    throw new LogbookError("superseded", `Note ${id} is superseded.`, { hint });
  }
}

async function placeOf(
  store: Store,
  kept: NoteWithState,
  { action, paths: given = [] }: UpkeepRequest,
  author: Author,
): Promise<{ anchor: Anchor; named: Note["named"] }> {
  const isMove = action === "move";
  const [paths, cwd] = isMove ? [given, author.cwd] : [presentPaths(store, kept), store.repo.root];
  const noted = resolveTypedPaths(store.repo, cwd, paths);
  const [unmatched] = isMove ? noted.unmatched : [];
  if (unmatched) {
    throw new LogbookError("no-such-file", `${unmatched} matches nothing in the work tree.`, {
      hint: "Check the path. The note stays where it was.",
    });
  }
  const { anchor } = await chooseAnchor(store, {
    kind: "finding",
    paths,
    cwd,
    takesNoPaths: true,
    ignoring: undefined,
  });
  const named = isMove ? noted.paths : namedPathsOf(store, kept).filter((path) => noted.paths.includes(path));
  return { anchor: { ...anchor, watch: await watchesNow(store, noted) }, named: { paths: named } };
}

function presentPaths({ repo }: Store, { note, condition }: NoteWithState): string[] {
  const isHere = (path: string): boolean => condition.globs.includes(path) || existsInWorkTree(repo, path);
  const paths = condition.paths.filter(isHere);
  const isGone = condition.freshness === "gone" || (paths.length === 0 && condition.paths.length > 0);
  if (!isGone) return typedPaths({ paths, lines: condition.lines });
  const id = shortId(note.id);
  throw new LogbookError("code-gone", `The code of note ${id} is gone, so there is nothing to confirm it for.`, {
    hint: `Say what it is about now with \`logbook move ${id} --paths\`, or retire it with \`logbook retire ${id} --why\`.`,
    remedy: { operation: "notes.move", advice: "Move it to the code that it is about now, or retire it." },
  });
}
