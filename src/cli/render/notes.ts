// Notes, for a person at a terminal.
import { describeAuthor, type NoteView } from "../../notes/view.ts";
import { describeAge } from "../../platform/clock.ts";
import { oneLine, plural, shorten } from "../../platform/text.ts";
import { bodyEntries } from "../../store/note.ts";
import { mayInject } from "../../trust/trust.ts";
import type { Style } from "../style.ts";
import { labelled } from "./layout.ts";

/** What a reader must not miss. */
export function flagsOf(view: NoteView, style: Style): string[] {
  return [
    ...(view.scope === "private" ? [style.yellow("private")] : []),
    ...(view.provenance === "inferred" ? [style.dim("inferred")] : []),
    ...(mayInject(view.author.trust) ? [] : [style.red(view.author.trust)]),
    ...(view.clashes.length > 0 ? [style.red("id clash")] : []),
  ];
}

export function noteList(views: readonly NoteView[], style: Style, width: number): string[] {
  const indent = " ".repeat(10);
  const fitted = (text: string): string => shorten(oneLine(text), Math.min(width, 240) - indent.length);
  return views.flatMap((view, at) => {
    const { body, paths } = view;
    const reason = body.why ? `Why: ${body.why}` : body.wrong ? `Wrong: ${body.wrong}` : undefined;
    const place = paths[0] ? [`${oneLine(paths[0])}${paths.length > 1 ? ` +${paths.length - 1}` : ""}`] : [];
    const facts = [view.kind, describeAuthor(view), describeAge(Date.parse(view.created)), ...place].map(style.dim);
    return [
      ...(at > 0 ? [""] : []),
      `${style.cyan(view.short_id)}  ${style.bold(fitted(body.summary ?? view.topic))}`,
      ...(reason ? [indent + fitted(reason)] : []),
      indent + [...facts, ...flagsOf(view, style)].join(style.dim(" · ")),
    ];
  });
}

export function noteInFull(view: NoteView, style: Style, width: number): string[] {
  const heading = (field: string): string => field.charAt(0).toUpperCase() + field.slice(1).replace("_", " ");
  const text = bodyEntries(view.body)
    .filter(([field, value]) => field !== "summary" || value !== view.topic)
    .map(
      ([field, value]) =>
        [heading(field), view.private_fields.includes(field) ? `${value}\n(not published)` : value] as const,
    );
  const facts = [
    ["Paths", view.paths.map(oneLine).join("\n")],
    ["Commit", describePlacement(view)],
    ["Author", `${describeAuthor(view)}, ${view.provenance}${describeTrust(view)}`],
    ["Written", `${view.created} (${describeAge(Date.parse(view.created))})`],
    ["Scope", view.scope === "shared" ? "shared" : `private; share it with \`logbook publish ${view.short_id}\``],
    ["Clash", view.clashes.map((writer) => `${writer} has other text under this id`).join("\n")],
    ["Id", view.id],
  ] as const;
  return [
    `${style.cyan(view.short_id)}  ${style.bold(oneLine(view.topic))}  ${[style.dim(view.kind), ...flagsOf(view, style)].join(" ")}`,
    "",
    ...(text.length > 0 ? [...labelled(text, style.bold, width), ""] : []),
    ...labelled(facts, style.dim, width),
  ];
}

function describeTrust({ author }: NoteView): string {
  if (author.trust === "self") return "";
  return author.trust === "untrusted"
    ? `; untrusted, so never injected (\`logbook trust ${author.user}\`)`
    : `; ${author.trust}`;
}

const UNPLACED = {
  pending: "pending: its change is not committed yet",
  orphaned: "orphaned: its change is nowhere in this clone",
  unknown: "unknown: this clone's history is shallow",
  unanchored: "unanchored: written before the first commit",
};

export function describePlacement({ anchor: { state, commit, behind, via, subject } }: NoteView): string {
  if (state !== "exact" && state !== "rewritten" && state !== "branch") return UNPLACED[state];
  const position =
    behind === null ? "on another branch" : behind === 0 ? "HEAD" : `${plural(behind, "commit")} behind HEAD`;
  const id = commit?.slice(0, 10);
  return via === "commit" ? `${id} ${subject} (${position})` : `${id} (${position}; ${state}, found by ${via})`;
}
