import { type Context, reading } from "../context.ts";
import { type ServeArgs, serveUntilStopped } from "../serving.ts";

export async function run(context: Context, args: ServeArgs): Promise<void> {
  // A cold index is built here, where there is a progress bar and Ctrl-C is heard.
  const repo = await reading(context, ({ store }) => store.repo);
  await serveUntilStopped(context, repo, args);
}
