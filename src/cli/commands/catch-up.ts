import { withReader } from "../../notes/reader.ts";
import { takeStock } from "../../recall/stats.ts";
import { asOnlyCatchUp } from "../../setup/background.ts";
import { readOverview } from "../../tasks/quick-reads.ts";
import { type Context, storeOf } from "../context.ts";

export async function run(context: Context): Promise<void> {
  const store = await storeOf(context);
  await asOnlyCatchUp(store, async () => {
    await withReader(store, {}, takeStock);
    await readOverview(store);
  });
}
