import type { PreviewedFile, PreviewedNote, PreviewedTask, PublishPreview } from "../../api/sharing/preview.ts";
import { destinationLines, remarksOn, rowsOf } from "../../api/sharing/review-words.ts";
import { MASK, shortId } from "../../api/sharing/words.ts";
import { plural } from "../../platform/text.ts";
import type { Style } from "../style.ts";
import { labelled } from "./layout.ts";

export interface Layout {
  readonly style: Style;
  readonly width: number;
  /** The exact bytes, in place of the words. */
  readonly raw?: boolean;
}

/** All that leaves, and where it goes. */
export function previewLines(plan: PublishPreview, layout: Layout): string[] {
  return [...recordLines(plan, layout), ...destinationLines(plan, layout.style, "at your next sync")];
}

export function recordLines({ tasks, notes }: Pick<PublishPreview, "tasks" | "notes">, layout: Layout): string[] {
  return [...tasks.flatMap((task) => taskLines(task, layout)), ...notes.flatMap((note) => noteLines(note, layout))];
}

function fileLines(file: PreviewedFile, title: string, rows: readonly Row[], { style, width, raw }: Layout): string[] {
  const { path, content, masks } = file;
  const lines = raw
    ? [
        style.bold(path) + style.dim(` (${plural(Buffer.byteLength(content), "byte")})`),
        ...content.trimEnd().split("\n"),
      ]
    : [title, ...labelled(rows, style.dim, width)];
  const masked = masks.map(({ kind, field }) => `${kind} in ${raw ? field : field.replace(/^body\./, "")}`).join(", ");
  return [
    ...lines.map((line) => line.replace(MASK, style.red)),
    ...(masked ? [style.yellow(`Masked: ${masked}`)] : []),
  ];
}

type Row = readonly [label: string, text: string];

function taskLines(task: PreviewedTask, layout: Layout): string[] {
  return [...fileLines(task, layout.style.bold(`task ${task.slug}`), task.changes, layout), ""];
}

function noteLines(note: PreviewedNote, layout: Layout): string[] {
  const { id, heading } = note;
  const { style } = layout;
  return [
    ...fileLines(note, `${style.cyan(shortId(id))}   ${style.bold(heading)}`, rowsOf(note), layout),
    ...remarksOn(note, style),
    "",
  ];
}
