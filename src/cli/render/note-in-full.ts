import { bodyEntries, describeAuthor, describeUpkeep, type NoteView, shortId } from "../../api/notes/words.ts";
import { describeAge } from "../../platform/clock.ts";
import { oneLine, plural } from "../../platform/text.ts";
import type { Style } from "../style.ts";
import { labelled } from "./layout.ts";
import { flagsOf, headingOf } from "./notes.ts";

export function noteInFull(view: NoteView, style: Style, width: number): string[] {
  const text = bodyEntries(view.body)
    .filter(([field, value]) => field !== "summary" || value !== view.topic)
    .map(
      ([field, value]) =>
        [headingOf(field), view.private_fields.includes(field) ? `${value}\n(not published)` : value] as const,
    );
  const corrected = view.supersedes.filter((id) => id !== view.vouched_for?.id);
  const facts = [
    ["Paths", describePaths(view)],
    ["Commit", describePlacement(view)],
    ["Code", describeFreshness(view)],
    ["Reverted", view.reverted_by ? `by ${view.reverted_by.slice(0, 10)}` : ""],
    ["Moved", view.moved ? describeUpkeep(view.moved) : ""],
    ["Confirmed", view.confirmed ? describeUpkeep(view.confirmed) : ""],
    ["Retired", view.retired ? describeUpkeep(view.retired) : ""],
    ["Corrects", view.upkeep_of ? "" : corrected.map(shortId).join(", ")],
    ["Author", `${describeAuthor(view)}, ${view.provenance}${describeTrust(view)}`],
    ["Written", `${view.created} (${describeAge(Date.parse(view.created))})`],
    [
      "Scope",
      view.scope === "shared"
        ? "shared"
        : `${view.kept_private ? "kept " : ""}private; share it with \`logbook publish ${view.short_id}\``,
    ],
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

function describeTrust({ author, short_id }: NoteView): string {
  const signed = author.verified ? ", signature verified" : "";
  if (author.trust === "self") return signed;
  if (author.outside) return `; untrusted, from a remote that is not the team's (\`logbook vouch ${short_id}\`)`;
  if (author.trust === "impostor") return "; IMPOSTOR: none of that user's keys signed it (`logbook verify`)";
  return `; ${author.trust}${signed}${author.trust === "untrusted" ? `, so never injected (\`logbook trust ${author.user}\`)` : ""}`;
}

const UNPLACED = {
  pending: "pending: its change is not committed yet",
  orphaned: "orphaned: its change is nowhere in this clone",
  unknown: "unknown: this clone's history is shallow",
  unanchored: "unanchored: it belongs to no commit",
};

function describePlacement({ anchor: { state, commit, behind, via, subject } }: NoteView): string {
  if (state !== "exact" && state !== "rewritten" && state !== "branch") return UNPLACED[state];
  const position =
    behind === null ? "on another branch" : behind === 0 ? "HEAD" : `${plural(behind, "commit")} behind HEAD`;
  const id = commit?.slice(0, 10);
  return via === "commit" ? `${id} ${subject} (${position})` : `${id} (${position}; ${state}, found by ${via})`;
}

function describePaths({ paths, lines, now }: NoteView): string {
  // A confirmation leaves out the files that were gone, and the two lists then do not line up.
  const linesUp = now.paths.length >= paths.length;
  const fate = (path: string, at: number): string => {
    if (linesUp) return now.paths[at] === path ? "" : `, now ${now.paths[at]}`;
    return now.paths.includes(path) ? "" : ", since deleted or renamed";
  };
  const described = paths.map((path, at) => {
    const ranges = lines
      .filter((range) => range.path === path)
      .map(({ start, end }) => (start === end ? start : `${start}-${end}`));
    return oneLine(`${path}${ranges.length > 0 ? `:${ranges.join(",")}` : ""}${fate(path, at)}`);
  });
  const others = linesUp ? now.paths.slice(paths.length) : now.paths.filter((path) => !paths.includes(path));
  return [...described, ...others.map((path) => oneLine(`now also ${path}`))].join("\n");
}

function describeFreshness({ freshness, now }: NoteView): string {
  const [range, other] = now.lines;
  return freshness === "moved" && range && !other ? `moved to ${oneLine(range.path)}:${range.start}` : freshness;
}
