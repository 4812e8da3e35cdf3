// Notes, for a person at a terminal.
import { bodyEntries, describeAuthor, type NoteView, noteFlags } from "../../api/notes/words.ts";
import { describeAge } from "../../platform/clock.ts";
import { groupBy } from "../../platform/lists.ts";
import { oneLine, shorten } from "../../platform/text.ts";
import type { Style } from "../style.ts";
import { wrap } from "./layout.ts";

const COLOURS = { aside: "dim", caution: "yellow", danger: "red" } as const;

export function flagsOf(view: NoteView, style: Style): string[] {
  return noteFlags(view).map(({ text, weight }) => style[COLOURS[weight]](text));
}

const INDENT = " ".repeat(10);

/** Of a note's paths, the one in `asked` is named: a file or folder, as typed or from the top of the repository. */
export function noteList(views: readonly NoteView[], style: Style, width: number, asked = ""): string[] {
  return entries(views, style, width, asked, ({ body }) => {
    const reason = body.why ? `Why: ${body.why}` : body.wrong ? `Wrong: ${body.wrong}` : undefined;
    return reason ? [fitted(reason, width)] : [];
  });
}

/** Like a list, but with all that each note says. */
export function noteStories(views: readonly NoteView[], style: Style, width: number, asked = ""): string[] {
  return entries(views, style, width, asked, ({ body }) =>
    bodyEntries(body)
      .filter(([field]) => field !== "summary" && field !== "evidence")
      .flatMap(([field, text]) => wrap(`${headingOf(field)}: ${oneLine(text)}`, Math.min(width, 110) - INDENT.length)),
  );
}

function fitted(text: string, width: number): string {
  return shorten(oneLine(text), Math.min(width, 240) - INDENT.length);
}

export function headingOf(field: string): string {
  return field.charAt(0).toUpperCase() + field.slice(1).replace("_", " ");
}

function entries(
  views: readonly NoteView[],
  style: Style,
  width: number,
  asked: string,
  detail: (view: NoteView) => string[],
): string[] {
  return views.flatMap((view, at) => {
    const { paths } = view.now;
    const first = paths.find((path) => `/${path}/`.includes(`/${asked}/`)) ?? paths[0];
    const place = first ? [`${oneLine(first)}${paths.length > 1 ? ` +${paths.length - 1}` : ""}`] : [];
    const facts = [view.kind, describeAuthor(view), describeAge(Date.parse(view.created)), ...place].map(style.dim);
    return [
      ...(at > 0 ? [""] : []),
      `${style.cyan(view.short_id)}  ${style.bold(fitted(view.body.summary ?? view.topic, width))}`,
      ...detail(view).map((line) => INDENT + line),
      INDENT + [...facts, ...flagsOf(view, style)].join(style.dim(" · ")),
    ];
  });
}

/** Notes under headings, in the order in which the headings first come. */
export function sections<View>(
  views: readonly View[],
  titleOf: (view: View) => string,
  style: Style,
  render: (group: View[]) => string[],
): string[] {
  return [...groupBy(views, titleOf)].flatMap(([title, group], at) => [
    ...(at > 0 ? [""] : []),
    style.green(title),
    ...render(group),
  ]);
}
