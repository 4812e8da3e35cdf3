import type { NoteView } from "../../notes/read/view.ts";
import { toRepoPath } from "../../notes/typed-paths.ts";
import type { Draft } from "../../notes/write/draft.ts";
import { editNote } from "../../notes/write/edit-note.ts";
import { resolveSuperseded } from "../../notes/write/supersede.ts";
import type { WrittenNote } from "../../notes/write/write-note.ts";
import { writeNote } from "../../notes/write/write-note.ts";
import { isInDbtProject } from "../../recall/dbt/model-files.ts";
import { givesReason } from "../../store/formats/note.ts";
import { requireWriter } from "../../store/store.ts";
import type { Caller } from "../caller.ts";
import { type DraftFile, draftFileOf } from "../draft-file.ts";
import { storeOf } from "../open-notes.ts";
import { type SavedNote, savedNote } from "./saved.ts";

/** The parts of a note that can be changed. An empty text clears its field. */
export interface NoteFields {
  /** `finding` (the default), `change`, `decision` or `rule`. */
  readonly kind?: string;
  /** A short title; by default the start of the summary. */
  readonly topic?: string;
  /** What happened, in a sentence. */
  readonly summary?: string;
  /** The reason. Only a note with `why` or `wrong` reaches an agent. */
  readonly why?: string;
  readonly what?: string;
  readonly wrong?: string;
  readonly fix?: string;
  readonly ruledOut?: string;
  /** For a rule: a glob for the shell commands that it waits for. */
  readonly onCommand?: string;
  /** Stays private unless it is published too. */
  readonly evidence?: string;
  /** Files, folders and globs, or `file:10-12` for lines. */
  readonly paths?: readonly string[];
  /** The notes that this one corrects. */
  readonly supersedes?: readonly string[];
  /** The commit that it belongs to, in place of HEAD. */
  readonly commit?: string;
}

export interface NoteInput extends NoteFields {
  /** Required, unless it is kept from a note that this one supersedes. */
  readonly summary?: string;
  /** It belongs to the next commit of this worktree. */
  readonly beforeCommit?: boolean;
}

/** Records a reason, privately. */
export async function recordNote(caller: Caller, input: NoteInput): Promise<NoteView> {
  const saved = await (await startNote(caller)).save({
    ...input,
    ruled_out: input.ruledOut,
    on_command: input.onCommand,
  });
  notifyOfGaps(caller, saved);
  return saved.view();
}

export interface NewNote extends SavedNote, Pick<WrittenNote, "took" | "unmatched"> {
  readonly givesReason: boolean;
  /** Takes its paths away. */
  untie(): Promise<SavedNote>;
}

export interface NoteUnderWay {
  readonly file: DraftFile;
  /** What a correction of these notes starts from. */
  keptFrom(ids: readonly string[]): Promise<Draft>;
  /** `source` is the file that the draft was read from, which is no part of the change. */
  save(draft: Draft, source?: string): Promise<NewNote>;
}

/** `recordNote` in steps, for a front end that has yet to gather the text or has no use for the index. */
export async function startNote(caller: Caller): Promise<NoteUnderWay> {
  const store = await storeOf(caller);
  requireWriter(store);
  return {
    file: draftFileOf(store, "yaml"),
    keptFrom: async (ids) => (await resolveSuperseded(store, ids)).kept,
    async save(draft, source) {
      const written = await writeNote(store, draft, caller, source && toRepoPath(store.repo, caller.cwd, source));
      const { note, took, unmatched } = written;
      if (note.anchor.paths.some((path) => isInDbtProject(store.repo.root, path)))
        await (await import("../../recall/dbt/prepare.ts")).prepareLineage(store);
      const untie = async (): Promise<SavedNote> =>
        savedNote(caller, store, await editNote(store, note.id, { paths: [] }, caller));
      return {
        ...savedNote(caller, store, written),
        took,
        unmatched,
        givesReason: givesReason(note) || note.kind === "rule",
        untie,
      };
    },
  };
}

export function notifyOfGaps({ notify }: Caller, saved: NewNote): void {
  for (const path of saved.unmatched)
    notify({ code: "unmatched-path", message: `${path} matches nothing in the work tree; it was recorded as typed.` });
  const message = "With no --why or --wrong, this note can be searched but will not reach an agent.";
  if (!saved.givesReason) notify({ code: "no-reason", message });
}
