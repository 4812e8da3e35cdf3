// What the terminal and the page share of a preview and a review, so that a person agrees to the same in both.
// It loads nothing heavy, and runs in a browser too.
import { sum } from "../../platform/lists.ts";
import { somePaths } from "../../platform/some-paths.ts";
import { oneLine, plural, shorten } from "../../platform/text.ts";
import { shortId } from "../../store/formats/ids.ts";
import type { PreviewedNote, PublishPreview } from "./preview.ts";
import type { ReviewChoices, ReviewPreview } from "./review.ts";
import type { ReviewItem } from "./review-queue.ts";

export { MASK } from "../../trust/secrets/rule.ts";

export type Emphasis = Readonly<Record<"bold" | "yellow", (text: string) => string>>;

export const UNPUSHED = "What you published earlier has not been pushed. `logbook sync` sends it.";

export function groupOf({ type, on_branch }: ReviewItem): string {
  if (type === "task") return "New text in a shared task";
  if (type === "upkeep") return "Unpublished upkeep";
  if (type === "stale") return "Yours, and stale or unplaced";
  return on_branch ? "Unpublished, on this branch" : "Unpublished, from other work";
}

export function titleOf(item: ReviewItem): string {
  return shorten(oneLine(item.type === "task" ? item.task.title : (item.note.body.summary ?? item.note.topic)), 70);
}

/** All that leaves of a note. */
export function rowsOf({ fields, reveals }: PreviewedNote): (readonly [label: string, text: string])[] {
  return [...fields, ["Reveals", reveals || "no file, commit or branch"]];
}

/** What stays behind of a note, and what goes with it. */
export function remarksOn(note: PreviewedNote, style: Emphasis): string[] {
  const { id, former_id, untracked, guessed, unanchored, stand_in } = note;
  return [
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
  ];
}

export function destinationLines(plan: PublishPreview, style: Emphasis, when: string): string[] {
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

export function finalQuestion({ notes, tasks, deletes, remote }: ReviewPreview): string {
  const count = notes.length + new Set(tasks.map(({ id }) => id)).size;
  const deleting = `${plural(deletes.length, "note")} for good?`;
  if (count === 0) return `Delete ${deleting}`;
  const publishing = `Publish ${count === 1 ? "this" : `these ${count}`}${remote.url ? " and push" : ""}`;
  return deletes.length > 0 ? `${publishing}, and delete ${deleting}` : `${publishing}?`;
}

/** `items` are the queue as it is now: later upkeep, or another process, may have settled one since its card. */
export function choicesFrom(items: readonly ReviewItem[], answers: ReadonlyMap<string, string>): ReviewChoices {
  const chosen = (answer: string, isTask = false): string[] =>
    items.flatMap(({ id, type }) =>
      answers.get(id) === answer && type !== "stale" && (type === "task") === isTask ? id : [],
    );
  return { publish: chosen("publish"), tasks: chosen("publish", true), delete: chosen("delete") };
}

/** What to show once an item has been changed: after upkeep its record, and otherwise the item as it is among `items`. */
export function itemAfter({ id, type }: ReviewItem, items: readonly ReviewItem[]): ReviewItem | undefined {
  const isItsRecord = (other: ReviewItem): boolean => other.type === "upkeep" && other.about?.id === id;
  return (type === "stale" ? items.findLast(isItsRecord) : undefined) ?? items.find((other) => other.id === id);
}
