// Prints a sync, as the whole of a command or as its end.
import type { Synced, SyncOptions } from "../api/sharing/sync.ts";
import { asLogbookError } from "../platform/errors.ts";
import type { Context } from "./context.ts";
import { syncLines } from "./render/sync.ts";

/** `embed` makes the command's JSON of the sync's. It gets nothing if not even the fetch worked. */
export async function runSync(
  context: Context,
  options: SyncOptions,
  embed: (synced: Synced | undefined) => object | Promise<object>,
): Promise<void> {
  const { out } = context;
  // Most commands that could end in a sync do not.
  const { PushError, syncClone } = await import("../api/sharing/sync.ts");
  const outcome = await syncClone(context, options).catch(asLogbookError);
  if (!(outcome instanceof Error)) return out.result(await embed(outcome), (style) => syncLines(outcome, style));
  const synced = outcome instanceof PushError ? outcome.synced : undefined;
  if (synced && !out.wantsJson) out.say((style) => syncLines(synced, style));
  out.fail(outcome, await embed(synced));
}

/** Ends a command that moved the own ref: with `push` by syncing, and otherwise with the `reminder` to. */
export async function thenPush(
  context: Context,
  push: boolean | undefined,
  { json, lines, reminder }: { json: object; lines: readonly string[]; reminder: string | false },
): Promise<void> {
  const { out } = context;
  if (!push) return out.result(json, (style) => [...lines, ...(reminder ? [style.yellow(reminder)] : [])]);
  if (!out.wantsJson) out.say(() => lines);
  await runSync(context, {}, (sync) => ({ ...json, sync }));
}
