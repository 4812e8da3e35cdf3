import { viewOfSaved } from "../../notes/own-view.ts";
import { toRepoPath } from "../../notes/typed-paths.ts";
import { writeNote } from "../../notes/write-note.ts";
import { plural } from "../../platform/text.ts";
import { givesReason } from "../../store/note.ts";
import { requireWriter } from "../../store/store.ts";
import { authorOf, type Context, storeOf } from "../context.ts";
import { type DraftFlags, withDraft } from "../draft-input.ts";

export async function run(context: Context, flags: DraftFlags): Promise<void> {
  const { out } = context;
  const store = await storeOf(context);
  requireWriter(store);
  const inputFile = flags.input && toRepoPath(store.repo, context.cwd, flags.input);
  const written = await withDraft(context, store, flags, {
    command: "logbook note",
    editing: flags.summary === undefined ? { kind: flags.beforeCommit ? "change" : "finding" } : undefined,
    use: (draft) => writeNote(store, draft, authorOf(context), inputFile),
  });
  const { note, shelf, unmatched } = written;
  for (const path of unmatched) out.notice(`${path} matches nothing in the work tree; it was recorded as typed.`);
  if (!givesReason(note))
    out.notice("With no --why or --wrong, this note can be searched but will not reach an agent.");
  const { paths } = note.anchor;
  const shownPaths =
    paths.length > 3 ? `${paths.slice(0, 3).join(", ")} and ${plural(paths.length - 3, "other")}` : paths.join(", ");
  out.result(out.wantsJson && (await viewOfSaved(store, out, written)), (style) => [
    ...(paths.length > 0 ? [style.dim(`${note.kind} on ${shownPaths}`)] : []),
    `recorded ${style.cyan(note.id)} (${shelf === "pending" ? "pending: it will belong to your next commit" : "private"})`,
  ]);
}
