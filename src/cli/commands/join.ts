import { type InitOptions, initialise } from "../../setup/init.ts";
import { sync } from "../../sharing/sync.ts";
import { type Context, storeOf } from "../context.ts";
import { reportSync } from "../render/sync.ts";
import { describeInit } from "./init.ts";

export async function run(context: Context, options: InitOptions): Promise<void> {
  const { out, interactive } = context;
  const { store, created } = initialise(await storeOf(context), context.launcher, options);
  const { json, line } = describeInit(store, created);
  if (!out.wantsJson) out.say(() => [line]);
  const result = await sync(store, { fetchOnly: true, interactive, progress: out.progress });
  reportSync(out, result, (synced) => ({ ...json, ...synced }));
  if (!out.wantsJson) out.say((style) => [style.dim("`logbook setup` lets notes reach your agent.")]);
}
