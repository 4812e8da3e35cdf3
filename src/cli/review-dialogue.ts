// Asks a person about each item of the review queue in turn, and then once about them all.
import { input } from "@inquirer/prompts";
import { confirmNote, moveNote, retireNote } from "../api/notes/upkeep.ts";
import type { PublishOptions } from "../api/sharing/publish.ts";
import { keepPrivate, planReview } from "../api/sharing/review.ts";
import { type ReviewChoice, type ReviewItem, reviewCard, reviewQueue } from "../api/sharing/review-queue.ts";
import { choicesFrom, finalQuestion, itemAfter } from "../api/sharing/review-words.ts";
import { LogbookError } from "../platform/errors.ts";
import { editNote } from "./commands/notes/edit.ts";
import { editAsFile } from "./commands/task/edit.ts";
import type { Context } from "./context.ts";
import { pressKey } from "./press-key.ts";
import type { Layout } from "./render/preview.ts";
import { cardLines, summaryLines } from "./render/review.ts";
import type { Style } from "./style.ts";
import { thenPush } from "./syncing.ts";

type Options = PublishOptions & { readonly raw?: boolean };

type Answer = ReviewChoice | "finish";

const KEYS: Readonly<Record<Answer, readonly [key: string, label: string]>> = {
  publish: ["p", "publish"],
  edit: ["e", "edit"],
  keep: ["k", "keep private"],
  delete: ["d", "delete"],
  confirm: ["c", "still holds"],
  move: ["m", "move"],
  retire: ["r", "retire"],
  skip: ["s", "skip"],
  finish: ["q", "skip the rest"],
};

const YES_OR_NO = new Map([
  ["y", "yes"],
  ["n", "no"],
]);

interface Sitting {
  readonly context: Context;
  readonly options: Options;
  /** The bytes of each record whose card was shown. */
  readonly seen: Set<string>;
  layout(style: Style): Layout;
}

/** Until the last answer nothing is published or deleted. Edits and what is kept private are saved at once. */
export async function review(context: Context, items: readonly ReviewItem[], options: Options): Promise<void> {
  const { out } = context;
  const layout = (style: Style): Layout => ({ style, width: out.width, raw: options.raw });
  const sitting = { context, options, seen: new Set<string>(), layout };
  const answers = new Map<string, Answer>();
  for (const [at, first] of items.entries()) {
    const { answer, item } = await askAbout(sitting, first, `${at + 1}/${items.length}`);
    if (answer === "finish") break;
    answers.set(item.id, answer);
  }
  const { items: left } = await reviewQueue(context);
  const { preview, isEmpty, confirm } = await planReview(context, choicesFrom(left, answers), options);
  if (isEmpty) return out.say(() => ["", "Nothing was published."]);
  out.say((style) => summaryLines(preview, { items: left, seen: sitting.seen }, layout(style)));
  for (const warning of preview.warnings) out.notice(warning);
  if ((await pressKey(out, finalQuestion(preview), YES_OR_NO)) !== "y")
    throw new LogbookError("declined", "Nothing was published or deleted.", {
      hint: "Run `logbook review` when you are ready.",
    });
  const json = await confirm();
  const sent = [...json.published, ...json.published_tasks];
  await thenPush(context, sent.length > 0 && preview.remote.url !== undefined, {
    json,
    lines: [...json.deleted.map((id) => `deleted ${id}`), ...sent.map((name) => `published ${name}`)],
    reminder: false,
  });
}

/** After an edit the card is shown again, and after upkeep the card of its record. */
async function askAbout(
  sitting: Sitting,
  first: ReviewItem,
  place: string,
): Promise<{ answer: Answer; item: ReviewItem }> {
  const { context, options, seen, layout } = sitting;
  const { out } = context;
  for (let item = first; ; ) {
    const card = await reviewCard(context, item, options);
    for (const { content } of [...(card.preview?.notes ?? []), ...(card.preview?.tasks ?? [])]) seen.add(content);
    out.say((style) => cardLines(item, card, place, layout(style)));
    const offered: Answer[] = [...item.choices.filter((choice) => choice !== "publish" || card.preview), "finish"];
    const key = await pressKey(out, "", new Map(offered.map((answer) => KEYS[answer])));
    const answer = offered.find((one) => KEYS[one][0] === key) ?? "skip";
    out.aside((style) => [style.dim(`→ ${KEYS[answer][1]}`)]);
    try {
      if (answer === "keep") await keepPrivate(context, item.id);
      if (!(await change(context, item, answer))) return { answer, item };
      const next = itemAfter(item, (await reviewQueue(context)).items);
      if (!next) return { answer: "skip", item };
      item = next;
    } catch (error) {
      // The answers so far must outlive one that fails.
      if (!(error instanceof LogbookError)) throw error;
      out.notice(`${error.message}\n${error.hint}`);
    }
  }
}

/** False for an answer that changes nothing of the item. */
async function change(context: Context, { type, id }: ReviewItem, answer: Answer): Promise<boolean> {
  const ask = (message: string): Promise<string> => input({ message }, { output: process.stderr });
  if (answer === "edit") await (type === "task" ? editAsFile : editNote)(context, id);
  else if (answer === "confirm") await confirmNote(context, id);
  else if (answer === "retire") await retireNote(context, id, { why: await ask("Why does it no longer hold?") });
  else if (answer === "move")
    await moveNote(context, id, { paths: [await ask("Its files now, such as a.ts:10-12, b.ts")] });
  else return false;
  return true;
}
