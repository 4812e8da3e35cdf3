import { type Context, storeOf } from "../context.ts";
import { type ServeArgs, serveUntilStopped } from "../serving.ts";

export async function run(context: Context, args: ServeArgs): Promise<void> {
  await serveUntilStopped(context, (await storeOf(context)).repo, args);
}
