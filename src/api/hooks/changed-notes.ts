// The notes that a session was shown, and whose lines it has changed.
import { readFiles, readWorkFile } from "../../anchors/fingerprints/edits.ts";
import type { FileRuns } from "../../anchors/fingerprints/runs.ts";
import type { Condition } from "../../anchors/freshness.ts";
import { isStale } from "../../anchors/freshness-levels.ts";
import { codeOf } from "../../anchors/tokens/code.ts";
import type { CommitNode } from "../../index/history/commit-graph.ts";
import { notesByIdPrefix } from "../../index/queries/notes.ts";
import type { JournalEvent } from "../../journal/event.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { conditionsOf, isSetAside, withState } from "../../notes/read/state.ts";
import { unique } from "../../platform/lists.ts";
import { nameInSession, notesGiven } from "../../recall/inject/once-per-session.ts";
import { shortId } from "../../store/formats/ids.ts";
import type { CallInClone } from "./call.ts";
import { reading } from "./notes.ts";

const MOST_COMMITS = 100;

/** Their short ids. `edits` are the session's edits and commits. */
export async function notesChangedBy(
  here: CallInClone,
  session: string,
  edits: readonly JournalEvent[],
): Promise<string[]> {
  const files = unique(edits.flatMap((event) => event.files));
  const ids = await reading(here, (reader) => {
    const shown = notesGiven(here.store, session).flatMap((name) =>
      notesByIdPrefix(reader.index, name.slice(name.indexOf("-") + 1), 10).filter(
        (held) => nameInSession(held) === name,
      ),
    );
    const stale = withState(reader, shown).filter(
      (held) =>
        !isSetAside(held) &&
        isStale(held.condition.freshness) &&
        held.condition.paths.some((path) => files.includes(path)),
    );
    if (stale.length === 0) return [];
    const now = (path: string): FileRuns | undefined => readWorkFile(reader.store.repo, path);
    const earlier = filesBefore(reader, files, edits);
    const then = (path: string): FileRuns | undefined => earlier.get(path) ?? now(path);
    const conditions = conditionsOf(
      { ...reader, readFile: then },
      shown.filter(({ key }) => stale.some((held) => held.key === key)),
    );
    // One that was stale already counts only if its lines have changed again.
    return stale.filter(({ key, condition }) => {
      const before = conditions.get(key);
      return !before || !isStale(before.freshness) || wordsOf(before, then) !== wordsOf(condition, now);
    });
  });
  return ids?.map(({ note }) => shortId(note.id)) ?? [];
}

/** As the last commit before the session's first edit has them. A commit's time is in whole seconds, so its own are known by id. */
function filesBefore(
  { store, checkout: { graph, head } }: Reader,
  paths: readonly string[],
  edits: readonly JournalEvent[],
): Map<string, FileRuns> {
  const start = Date.parse(edits[0]?.timestamp ?? "");
  const isSince = ({ oid, committed }: CommitNode): boolean =>
    committed > start || edits.some(({ summary }) => summary.startsWith(oid.slice(0, 7)));
  let commit = graph.find(head.tips[0] ?? "");
  for (let count = 0; count < MOST_COMMITS && commit?.parents[0] && isSince(commit); count++)
    commit = graph.at(commit.parents[0]);
  const files = readFiles(
    store.repo,
    paths.map((path) => `${commit?.oid}:${path}`),
  );
  return new Map([...files].map(([name, file]) => [name.slice(name.indexOf(":") + 1), file]));
}

function wordsOf({ lines }: Condition, read: (path: string) => FileRuns | undefined): string {
  return lines
    .map(({ path, start, end }) => {
      const file = read(path);
      const code = file && codeOf(file, path);
      return code?.mark(code.onLines(start, end));
    })
    .join();
}
