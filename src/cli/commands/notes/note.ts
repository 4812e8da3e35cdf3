import { LIMITS } from "../../../api/limits.ts";
import type { SavedNote } from "../../../api/notes/saved.ts";
import { shortId } from "../../../api/notes/words.ts";
import { type NewNote, notifyOfGaps, startNote } from "../../../api/notes/write.ts";
import { somePaths } from "../../../platform/some-paths.ts";
import { agrees } from "../../ask.ts";
import type { Context } from "../../context.ts";
import type { Definition } from "../../define.ts";
import { type DraftFlags, withDraft } from "../../draft-input.ts";
import { noteFields, option } from "../../flags.ts";

export const command: Definition = {
  usage: "note",
  summary: "record a reason, privately; with no flags, in your editor",
  options: [
    ...noteFields(),
    option("--from-stdin", "read the summary, as plain text, from stdin"),
    option("--before-commit", "belong to the next commit of this worktree"),
    option("--commit <rev>", "belong to this commit, in place of HEAD"),
  ],
  examples: [
    'logbook note --kind change --summary "Refunds no longer count as revenue" \\',
    '  --why "Refund rows had a positive sign" --wrong "Revenue 3% too high" --fix "Filter on status"',
    'logbook note --summary "Exports stall at night" --why "The vendor\'s backup" --paths \'jobs/*.py\'',
    "logbook note --input note.yaml",
  ],
  async run(context, flags: DraftFlags) {
    const { out } = context;
    const { file, keptFrom, save } = await startNote(context);
    const { supersedes, ...others } = flags;
    const needsText = flags.summary === undefined && (!supersedes || Object.keys(others).length === 0);
    const kept = needsText && supersedes && context.interactive ? await keptFrom(supersedes) : {};
    const saved = await withDraft(context, file, flags, {
      command: "logbook note",
      editing: needsText ? { kind: flags.beforeCommit ? "change" : "finding", ...kept } : undefined,
      use: (draft) => save(draft, flags.input),
    });
    const { id, kind, paths, isPending, view } = await withAgreedPaths(context, saved);
    notifyOfGaps(context, saved);
    out.result(out.wantsJson && (await view()), (style) => [
      ...(paths.length > 0
        ? [style.dim(`${kind} on ${somePaths(paths, saved.took === "uncommitted" ? LIMITS.paths : undefined)}`)]
        : []),
      `recorded ${style.cyan(id)} (${isPending ? "pending: it will belong to your next commit" : "private"})`,
    ]);
  },
};

/** A change is about the current work, but a finding may be about anything. It is saved first, so that no answer loses it. */
async function withAgreedPaths(context: Context, saved: NewNote): Promise<SavedNote> {
  const { id, kind, paths, took } = saved;
  if (!took || kind === "change") return saved;
  const change = `\`logbook edit ${shortId(id)} --paths\` ties it to others.`;
  if (!context.interactive) {
    if (took === "uncommitted") context.out.notice(`With no --paths, it took the uncommitted files. ${change}`);
    return saved;
  }
  const source = took === "uncommitted" ? "the uncommitted files" : "the last commit's files";
  if (await agrees(`Is this ${kind} about ${source} (${somePaths(paths, LIMITS.paths)})?`)) return saved;
  context.out.notice(`It is tied to no file. ${change}`);
  return saved.untie();
}
