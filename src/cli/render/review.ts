import { noteFlags, shortId } from "../../api/notes/words.ts";
import type { ReviewPreview } from "../../api/sharing/review.ts";
import type { ReviewCard, ReviewItem, ReviewQueue } from "../../api/sharing/review-queue.ts";
import { destinationLines, groupOf, titleOf, UNPUSHED } from "../../api/sharing/review-words.ts";
import { oneLine, shorten } from "../../platform/text.ts";
import type { Style } from "../style.ts";
import { noteList, noteStories, sections } from "./notes.ts";
import { type Layout, recordLines } from "./preview.ts";

function aboutLines(item: ReviewItem, indent: string): string[] {
  const about = item.type === "upkeep" ? item.about : undefined;
  return about ? [`${indent}That note: ${shorten(oneLine(about.body.summary ?? about.topic), 80)}`] : [];
}

function marksOf(item: ReviewItem, style: Style): string[] {
  const flags = item.type !== "note" ? [] : noteFlags(item.note).filter(({ text }) => text !== "private");
  return [...(item.by_agent ? ["written by an agent"] : []), ...flags.map(({ text }) => text)].map(style.yellow);
}

export function queueLines({ items, unpushed }: ReviewQueue, style: Style, width: number): string[] {
  const linesOf = (item: ReviewItem): string[] => {
    if (item.type === "task") return [`${style.cyan(item.task.slug)}  ${style.bold(titleOf(item))}`];
    const lines = noteList([item.note], style, width).toSpliced(1, 0, ...aboutLines(item, " ".repeat(10)));
    return item.by_agent ? lines.with(-1, `${lines.at(-1)}${style.dim(" · ")}${style.yellow("agent-written")}`) : lines;
  };
  return [
    ...(items.length === 0
      ? ["Nothing waits for you."]
      : sections(items, groupOf, style, (group) => group.flatMap(linesOf))),
    ...(items.length > 0 ? ["", "A person goes through these with `logbook review`, in a terminal."] : []),
    ...(unpushed ? [style.yellow(UNPUSHED)] : []),
  ];
}

/** `place` is such as `2/5`. */
export function cardLines(item: ReviewItem, { preview, held }: ReviewCard, place: string, layout: Layout): string[] {
  const { style, width } = layout;
  const asItIs = item.type === "task" ? [style.bold(titleOf(item))] : noteStories([item.note], style, width);
  return [
    "",
    [style.green(`${place}  ${groupOf(item)}`), ...marksOf(item, style)].join(style.dim(" · ")),
    ...aboutLines(item, ""),
    ...(preview ? recordLines(preview, layout).slice(0, -1) : asItIs),
    ...(held ? [style.yellow(`It cannot be published as it is. ${held.message}`), held.hint] : []),
  ];
}

/** What the person has not seen on a card, because it has changed since, is shown whole. */
export function summaryLines(
  preview: ReviewPreview,
  { items, seen }: { items: readonly ReviewItem[]; seen: ReadonlySet<string> },
  layout: Layout,
): string[] {
  const { style } = layout;
  const isNew = ({ content }: { content: string }): boolean => !seen.has(content);
  const unseen = recordLines({ notes: preview.notes.filter(isNew), tasks: preview.tasks.filter(isNew) }, layout);
  const titled = (id: string): string => items.flatMap((item) => (item.id === id ? titleOf(item) : [])).at(0) ?? "";
  const slugs = new Set(preview.tasks.map(({ slug }) => slug));
  return [
    "",
    ...(unseen.length > 0 ? [style.yellow("This has changed since its card:"), ...unseen] : []),
    ...preview.notes.map(
      ({ id, fields }) => `Publish  ${style.cyan(shortId(id))}  ${shorten(oneLine(fields[0]?.[1] ?? ""), 70)}`,
    ),
    ...[...slugs].map((slug) => `Publish  task ${style.cyan(slug)}`),
    ...preview.deletes.map((id) => `${style.red("Delete")}   ${style.cyan(shortId(id))}  ${titled(id)}`),
    ...(preview.notes.length + slugs.size > 0 ? destinationLines(preview, style, "now") : []),
  ];
}
