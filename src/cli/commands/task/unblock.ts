import { unblockTask } from "../../../tasks/progress.ts";
import { removeBlockers } from "../../../tasks/relations.ts";
import type { Context } from "../../context.ts";
import { reportChange } from "../../task-change.ts";

export function run(context: Context, args: { slug: string; by?: string[] }): Promise<void> {
  return reportChange(context, "unblocked", (edit) =>
    args.by ? removeBlockers(edit, args.slug, args.by) : unblockTask(edit, args.slug),
  );
}
