import { otherRefsHolding, purgeNote } from "../../sharing/purge.ts";
import { openStore } from "../../store/store.ts";
import { type Context, storeOf } from "../context.ts";
import { thenPush } from "../then-push.ts";

const WARNING =
  "If it held a secret, rotate that secret now: forks, clones, backups and the host itself may keep the text.";

export async function run(context: Context, args: { id: string; push?: boolean }): Promise<void> {
  const store = await storeOf(context);
  const { id, changed, hasPrivateCopy } = await purgeNote(store, args.id);
  await thenPush(context, store, args.push, {
    json: { purged: id, changed, private_copy: hasPrivateCopy, warning: WARNING },
    lines: [`${changed ? "purged" : "already purged:"} ${id}${hasPrivateCopy ? " (your private copy stays)" : ""}`],
    unpushed: "The remote is unchanged until you run `logbook sync`.",
    afterwards() {
      // The sync may have found another device's copy, or moved this clone to a new device id.
      const elsewhere = otherRefsHolding(openStore(store.repo), id);
      const advice = (ref: string): string =>
        `Readers will hide it, but its text still lies in ${ref}. Purge it from that device too, or delete that ref from the remote.`;
      return { json: { still_in: elsewhere }, lines: [...elsewhere.map(advice), WARNING] };
    },
  });
}
