import { requireRepoPath } from "../../notes/typed-paths.ts";
import { usageError } from "../../platform/errors.ts";
import { inject } from "../../recall/inject.ts";
import { type Context, reading } from "../context.ts";

interface Args {
  readonly prompt?: string;
  readonly file?: string[];
  readonly session?: string;
  readonly event: string;
}

export async function run(context: Context, { prompt, file, session, event }: Args): Promise<void> {
  const isStart = event === "SessionStart";
  if (!isStart && prompt === undefined && !file) {
    throw usageError(
      "no-subject",
      "There is nothing to find notes for.",
      "Give --prompt, --file or --event SessionStart.",
    );
  }
  const injection = await reading(context, (reader) => {
    const files = (file ?? []).map((typed) => requireRepoPath(reader.store.repo, context.cwd, typed));
    return inject(reader, { prompt: prompt ?? "", files, session, isStart });
  });
  context.out.result(injection, () => (injection.digest ? [injection.digest] : []));
}
