import { asUserError } from "../../platform/errors.ts";
import { groupDigits, plural } from "../../platform/text.ts";
import type { PublishOptions } from "../../sharing/outgoing-note.ts";
import { applyPublish, planPublish } from "../../sharing/publish.ts";
import { sync } from "../../sharing/sync.ts";
import { LIMITS } from "../../store/limits.ts";
import { requireConsent } from "../ask.ts";
import { type Context, storeOf } from "../context.ts";
import { previewLines } from "../render/preview.ts";
import { reportSync } from "../render/sync.ts";

interface Args extends PublishOptions {
  readonly ids: string[];
  readonly yes?: boolean;
  readonly push?: boolean;
}

export async function run(context: Context, args: Args): Promise<void> {
  const { out, interactive } = context;
  const store = await storeOf(context);
  const plan = await planPublish(store, args.ids, args);
  if (plan.notes.length > 0) {
    out.say((style) => previewLines(plan, style));
    if (!args.yes)
      await requireConsent(context, `Publish ${plural(plan.notes.length, "note")}?`, "Nothing was published");
  }
  const published = await applyPublish(store, plan);
  if (published.length > 0 && plan.recordsInRef + published.length > LIMITS.recordsReadByPython) {
    out.notice(
      `Teammates on the Python tool read only the first ${groupDigits(LIMITS.recordsReadByPython)} notes of your ref.`,
    );
  }
  const json = {
    ref: plan.ref,
    published,
    already_published: [
      ...plan.alreadyPublished,
      ...plan.notes.map(({ id }) => id).filter((id) => !published.includes(id)),
    ],
    masked: plan.notes.flatMap(({ id, masks }) => masks.map((mask) => ({ id, ...mask }))),
  };
  const lines = [
    ...json.already_published.map((id) => `${id} is already published; nothing changed`),
    ...published.map((id) => `published ${id}`),
  ];
  if (!args.push) {
    out.result(json, (style) => [
      ...lines,
      ...(published.length > 0 ? [style.dim("`logbook sync` sends it to your team.")] : []),
    ]);
    return;
  }
  if (!out.wantsJson) out.say(() => lines);
  try {
    reportSync(out, await sync(store, { interactive, progress: out.progress }), (synced) => ({
      ...json,
      sync: synced,
    }));
  } catch (error) {
    out.fail(asUserError(error), json);
  }
}
