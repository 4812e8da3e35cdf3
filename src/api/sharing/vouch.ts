import { shellWord } from "../../platform/text.ts";
import { refuseTrusting } from "../../sharing/agent-limits.ts";
import { changedSincePreview, writePreviewed } from "../../sharing/publish/publish.ts";
import { planVouch } from "../../sharing/publish/vouch.ts";
import { openStore } from "../../store/store.ts";
import type { Caller } from "../caller.ts";
import { checkArgument } from "../check-input.ts";
import { storeOf } from "../open-notes.ts";
import type { Plan } from "../plan.ts";
import { describePreview, type PublishPreview } from "./preview.ts";

export interface Vouched {
  readonly ref: string;
  /** The ids of the copies. */
  readonly published: readonly string[];
  /** The ids of the originals that needed none. */
  readonly already_vouched: readonly string[];
}

/** Previews other writers' notes as copies of the caller's, with credit. `confirm` publishes those, and a sync sends them. */
export async function vouch(
  caller: Caller,
  ids: readonly string[],
  { allowTable }: { allowTable?: boolean } = {},
): Promise<Plan<PublishPreview, Vouched>> {
  checkArgument("ids", ids, "texts");
  const store = await storeOf(caller);
  const checkCaller = (): void => refuseTrusting(caller.agent, ["logbook", "vouch", ...ids].map(shellWord).join(" "));
  checkCaller();
  const options = { allowTable, progress: caller.progress };
  const plan = await planVouch(store, ids, options);
  async function confirm(): Promise<Vouched> {
    checkCaller();
    const now = await planVouch(openStore(store.repo), ids, options);
    if (!now.notes.every(({ content }) => plan.notes.some((previewed) => previewed.content === content)))
      throw changedSincePreview("A note");
    return { ref: now.ref, published: await writePreviewed(store, now), already_vouched: now.alreadyVouched };
  }
  return { preview: describePreview(plan), isEmpty: plan.notes.length === 0, confirm };
}
