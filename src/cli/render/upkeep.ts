import { type NoteView, shortId } from "../../api/notes/words.ts";
import { somePaths } from "../../platform/some-paths.ts";
import type { Style } from "../style.ts";

export function upkeepLines(done: "confirmed" | "moved" | "retired", view: NoteView, style: Style): string[] {
  const record = shortId(view[done]?.id ?? "");
  const place = done === "moved" ? ` to ${somePaths(placesOf(view))}` : "";
  const leavesAlone = view.scope === "shared" || view.source !== "note";
  const sharing = leavesAlone ? `\`logbook publish ${record}\` tells your team` : "It leaves only with the note";
  return [
    `${done} ${style.cyan(view.short_id)}${place}`,
    style.dim(`The record is private. ${sharing}, and \`logbook delete ${record}\` takes it back.`),
  ];
}

/** With their lines, since a move may stay in its file. */
function placesOf({ paths, now }: NoteView): string[] {
  return paths.flatMap((path) => {
    const ranges = now.lines.filter((range) => range.path === path);
    return ranges.length > 0 ? ranges.map(({ start, end }) => `${path}:${start}${end > start ? `-${end}` : ""}`) : path;
  });
}
