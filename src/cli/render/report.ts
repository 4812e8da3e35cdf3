// A report as Markdown, for a pull request's comment or a job's summary.
import { bodyEntries, isStale, isTrusted, type NoteView, shortId } from "../../api/notes/words.ts";
import type { Report } from "../../api/recall/report.ts";
import { plural, shorten } from "../../platform/text.ts";
import { codeText, plainText, tableHead, tableRow } from "./markdown.ts";
import { headingOf } from "./notes.ts";
import { fitSections, type Section } from "./report-fit.ts";

/** GitHub takes 65,536 characters. Bytes are never fewer, and the rest is room for what a workflow adds. */
const MOST_BYTES = 62_000;

export function reportMarkdown(report: Report): string {
  const { range, reasons, stale, earlier, downstream, tasks, missing } = report;
  const sections: Section[] = [
    {
      title: "Changed with no reason recorded",
      lead: "Write one with `logbook note`, and share it with `logbook review`. Or add `Why: …` to the commit's message.\n",
      noun: "file",
      items: missing.map((path) => `- ${codeText(path)}`),
    },
    { title: "Reasons for these commits", noun: "reason", items: reasons.map(reasonEntry), isLoose: true },
    {
      title: "Notes that this makes stale",
      lead: `If one no longer holds, correct it with \`logbook note --supersedes <id>\`.\n\n${NOTE_TABLE}`,
      noun: "stale note",
      items: stale.map(noteRow),
    },
    { title: "Earlier notes on this code", lead: NOTE_TABLE, noun: "earlier note", items: earlier.map(noteRow) },
    {
      title: "Notes downstream of this change",
      lead: NOTE_TABLE,
      noun: "downstream note",
      items: downstream.map(noteRow),
    },
    { title: "Tasks closed", noun: "task", items: tasks.map(taskLine) },
  ];
  const ends = [range.base, range.to].flatMap((commit) => commit?.slice(0, 10) ?? []).join("..");
  const counts = sections.slice(1).flatMap(({ items, noun }) => (items.length > 0 ? plural(items.length, noun) : []));
  const opening = [
    "## Logbook",
    `${plural(range.commits, "commit")} (\`${ends}\`)${counts.length > 0 ? `: ${counts.join(", ")}` : ""}.`,
    ...(reasons.length === 0 ? ["No reason has been shared for these commits."] : []),
    ...(report.shallow ? ["This clone is shallow, so some earlier notes may be missing or not marked as stale."] : []),
  ];
  return [...opening, ...fitSections(sections, MOST_BYTES)].join("\n\n");
}

const NOTE_TABLE = tableHead(["Note", "On", "By", "Id"]);

function reasonEntry(view: NoteView): string {
  const corrected = view.supersedes.filter((id) => id !== view.vouched_for?.id);
  const facts = [
    view.kind,
    `by ${authorOf(view)}`,
    ...(view.provenance === "agent-written" ? [view.provenance] : []),
    ...(view.now.paths.length > 0 ? [`on ${placeOf(view)}`] : []),
    `in ${view.anchor.commit?.slice(0, 10)}`,
    ...(corrected.length > 0 ? [`corrects ${corrected.map(shortId).map(codeText).join(", ")}`] : []),
    view.source === "commit" ? "from its message" : `note \`${view.short_id}\``,
  ];
  const fields = bodyEntries(view.body)
    .filter(([field]) => field !== "summary")
    .map(([field, text]) => `- **${headingOf(field)}:** ${plainText(text)}`);
  const title = `#### ${isTrusted(view.author.trust) || view.source === "commit" ? "" : "⚠️ "}${plainText(view.body.summary ?? view.topic)}`;
  return [title, ...(fields.length > 0 ? [fields.join("\n")] : []), facts.join(" · ")].join("\n\n");
}

function noteRow(view: NoteView): string {
  const { summary = view.topic, why, wrong } = view.body;
  const reason = why ?? wrong;
  return tableRow([
    `**${plainText(summary) || "No summary"}**${reason ? ` — ${plainText(shorten(reason, 400))}` : ""}`,
    `${placeOf(view)}${view.reverted_by ? ` (reverted by ${view.reverted_by.slice(0, 10)})` : isStale(view.freshness) ? ` (code ${view.freshness})` : ""}`,
    authorOf(view),
    `\`${view.short_id}\``,
  ]);
}

function taskLine({ slug, title, status, commit, is_closed }: Report["tasks"][number]): string {
  const pending = is_closed ? "" : `, says its message; the task is still ${codeText(status)}`;
  return `- **${plainText(title) || "No title"}** (${codeText(slug)}) in ${commit.slice(0, 10)}${pending}`;
}

/** Never "you": the report is read by others. */
function authorOf(view: NoteView): string {
  const { vouched_for: original } = view;
  if (view.source === "commit") return plainText(view.author.name ?? view.author.user);
  if (!original) return publisherOf(view);
  return `${original.user ? nameOf(original.name, original.user) : "a contributor"}, vouched for by ${publisherOf(view)}`;
}

function nameOf(name: string | null, user: string): string {
  return name ? `${plainText(name)} (\`${user}\`)` : `\`${user}\``;
}

function publisherOf({ author: { name, user, trust, anonymous, verified } }: NoteView): string {
  const named = nameOf(name, user);
  if (!isTrusted(trust)) return `${named}, **${trust === "impostor" ? "impostor" : "untrusted writer"}**`;
  return `${anonymous ? "a teammate" : named}${verified ? ", signed" : ""}`;
}

const MOST_PATHS = 3;

function placeOf({ now: { paths, lines } }: NoteView): string {
  const shown = paths.slice(0, MOST_PATHS).map((path) => {
    const ranges = lines
      .filter((range) => range.path === path)
      .map(({ start, end }) => (start === end ? start : `${start}-${end}`));
    return codeText(ranges.length > 0 ? `${path}:${ranges.join(",")}` : path);
  });
  return `${shown.join(", ")}${paths.length > MOST_PATHS ? ` and ${paths.length - MOST_PATHS} more` : ""}`;
}
