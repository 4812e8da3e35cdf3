import { unique } from "../../../platform/lists.ts";
import { plural, shellWord } from "../../../platform/text.ts";
import { planAdoption } from "../../../sharing/adopt.ts";
import { refuseAgent } from "../../../sharing/consent.ts";
import { writePreviewed } from "../../../sharing/publish.ts";
import { requireConsent } from "../../ask.ts";
import { authorOf, type Context, storeOf } from "../../context.ts";
import { previewLines } from "../../render/preview.ts";
import { thenPush } from "../../then-push.ts";

export async function run(
  context: Context,
  args: { device?: string; yes?: boolean; push?: boolean; allowTable?: boolean },
): Promise<void> {
  const { out } = context;
  const store = await storeOf(context);
  refuseAgent(store, authorOf(context).agent, `logbook key adopt${args.device ? ` ${shellWord(args.device)}` : ""}`);
  const plan = await planAdoption(store, args.device?.toLowerCase().split("/").at(-1), {
    allowTable: args.allowTable,
    progress: out.progress,
  });
  const tasks = unique((plan.records ?? []).map(({ task }) => task));
  if (plan.notes.length + tasks.length > 0) {
    out.say((style) => [
      ...previewLines(plan, style),
      style.yellow("Anyone who can push could have written these. Sign them only if they are all yours."),
    ]);
    if (!args.yes)
      await requireConsent(
        context,
        `Sign ${plural(plan.notes.length + tasks.length, "record")} as yours?`,
        "Nothing was adopted",
      );
  }
  const notes = await writePreviewed(store, plan);
  const adopted = [...notes, ...tasks.map((id) => `task ${id}`)];
  await thenPush(context, store, args.push, {
    json: { adopted: notes, adopted_tasks: tasks },
    lines:
      adopted.length > 0
        ? adopted.map((id) => `adopted ${id}`)
        : ["There is nothing to adopt. `logbook sync` fetches your other devices' notes."],
    unpushed: adopted.length > 0 ? "`logbook sync` sends them to your team." : undefined,
  });
}
