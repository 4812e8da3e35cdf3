import type { PreviewedFile, PreviewedNote, PreviewedTask, PublishPreview } from "../../api/sharing/preview.ts";
import { MASK, shortId } from "../../api/sharing/words.ts";
import { sum } from "../../platform/lists.ts";
import { plural } from "../../platform/text.ts";
import type { Style } from "../style.ts";
import { labelled } from "./layout.ts";
import { somePaths } from "./notes.ts";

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

export function destinationLines(plan: PublishPreview, style: Style, when: string): string[] {
  const { remote, committer, notes, tasks } = plan;
  const masks = sum([...notes, ...tasks].map((file) => file.masks.length));
  const destination = remote.url
    ? `from there to ${style.bold(remote.name)} (${remote.url}) ${when}`
    : "no further until you add a remote";
  const remarks = [
    masks > 0 ? style.yellow(`${plural(masks, "text was", "texts were")} masked.`) : "Nothing was masked.",
    notes.some((note) => note.withholds_evidence) && "The evidence stays private; --include-evidence publishes it too.",
  ];
  return [
    remarks.filter(Boolean).join(" "),
    ...(committer ? [`The commit has your name and address: ${committer.name} <${committer.email}>.`] : []),
    `This goes to ${plan.ref}, and ${destination}.`,
    "Anyone who can fetch the repository can read it, and it may never be fully withdrawn.",
  ];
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
  const { id, former_id, heading, fields, reveals, untracked, guessed, unanchored, stand_in } = note;
  const { style } = layout;
  const rows: Row[] = [...fields, ["Reveals", reveals || "no file, commit or branch"]];
  return [
    ...fileLines(note, `${style.cyan(shortId(id))}   ${style.bold(heading)}`, rows, layout),
    ...(untracked.length > 0
      ? [
          style.yellow(`Nothing leaves of ${somePaths(untracked)}, which git does not track.`),
          `To include a file, \`git add\` it first, or name it with \`logbook edit ${shortId(former_id ?? id)} --paths\`.`,
        ]
      : []),
    ...(guessed.length > 0
      ? [
          style.yellow(`Nothing leaves of ${somePaths(guessed)}, which this decision may have taken from other work.`),
          `To include a file, name it with \`logbook edit ${shortId(former_id ?? id)} --paths\` before you publish.`,
        ]
      : []),
    ...(unanchored ? [style.yellow("No line of its change can leave, so it will belong to no commit.")] : []),
    ...(former_id ? [`${former_id} was purged, so the note has a new id.`] : []),
    ...(stand_in ? [style.yellow(`It stays superseded, and entries/${stand_in}.json goes with it to say so.`)] : []),
    "",
  ];
}
