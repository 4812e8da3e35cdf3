// The viewer's tree of files, and one file with its reasons.
import type { LineWindow } from "../../../journal/file-parts.ts";
import { viewOf } from "../../../notes/read/view.ts";
import { requireRepoPath } from "../../../notes/typed-paths.ts";
import { listFolderOfTree, type Tally, type TreeEntry } from "../../../recall/browse/coverage.ts";
import { marginOf } from "../../../recall/browse/margin.ts";
import { type Page, pageOf } from "../../../recall/browse/pages.ts";
import { linesOf, readShownFile, shownLine, type Unshown } from "../../../recall/browse/shown-file.ts";
import { notesOn } from "../../../recall/search/notes-on.ts";
import type { ChangeWatch } from "./change-watch.ts";
import { type LabelledNote, labelled } from "./notes.ts";

export type { LineWindow, Tally, TreeEntry, Unshown };

const PAGE = 200;

/** What lies in a folder, with how many notes each entry has. `only` keeps those with some, or with `stale` ones. */
export function files(
  watch: ChangeWatch,
  query: { folder?: string; only?: string; page: number },
): Promise<Page<TreeEntry>> {
  return watch.read(({ store }, survey) => {
    const entries = listFolderOfTree(store.repo, survey, query.folder ?? "");
    const wanted = entries.filter(({ notes, stale }) => (query.only === "stale" ? stale : notes) > 0 || !query.only);
    return pageOf(wanted, query.page, PAGE, (some) => some);
  });
}

export interface Reason {
  readonly note: LabelledNote;
  /** Empty for one that is about the whole file. */
  readonly lines: readonly LineWindow[];
}

export interface FileWithReasons {
  /** Why it has no lines. */
  readonly unshown: Unshown | null;
  readonly lines: readonly string[];
  readonly reasons: readonly Reason[];
  /** It has more notes than these, which are the newest. */
  readonly isCut: boolean;
}

const MOST_NOTES = 300;

/** A file of the work tree, with the notes, the commits' reasons and the decision records that stand for it. */
export function file(watch: ChangeWatch, typed: string): Promise<FileWithReasons> {
  return watch.search((reader) => {
    const { repo } = reader.store;
    const path = requireRepoPath(repo, repo.root, typed);
    const notes = notesOn(reader, path, true, MOST_NOTES, { withMessages: false });
    const { text, unshown } = readShownFile(repo, path, notes);
    if (unshown) return { unshown, lines: [], reasons: [], isCut: false };
    const all = linesOf(text);
    const reasons = marginOf(reader, path, all, notes).map(({ held, lines }) => ({
      note: labelled(viewOf(held)),
      lines,
    }));
    return { unshown: null, lines: all.map(shownLine), reasons, isCut: notes.length === MOST_NOTES };
  });
}
