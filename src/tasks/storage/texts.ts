// What `task find` searches of a task, in a form that a pattern can sift before anything is parsed.

import type { Cells } from "../model/cells.ts";
import { isForeign } from "../model/display.ts";
import { folded } from "../model/roots.ts";
import type { Task } from "../model/task.ts";
import { linksOf } from "../views/links.ts";

export const PLACES = ["title", "body", "decision", "activity", "link"] as const;

/** An index into PLACES and a text. A last 1 says that the text is as another writer stored it, and must be sanitised. */
export type PlacedText = readonly [place: number, text: string, isRaw?: 1];

/** The second is the same without accents, where that differs. */
export type Texts = readonly [texts: readonly PlacedText[], folded?: string];

/** Its decisions are notes, which change without it, so they are not here. */
export function textsOf(task: Task, cells: Cells): Texts {
  const body = cells.get("body");
  const all: PlacedText[] = [
    [0, task.title],
    [0, task.slug],
    [0, task.tags.join(" ")],
    body && isForeign(body) ? [1, body.value, 1] : [1, body?.value ?? ""],
    [1, task.blocked?.reason ?? ""],
  ];
  for (const entry of cells.items("entry").reverse())
    all.push(isForeign(entry) ? [3, entry.value.text, 1] : [3, entry.value.text]);
  for (const { url, label } of linksOf(cells)) all.push([4, `${url} ${label}`]);
  const texts = all.filter((one) => one[1] !== "");
  const accented = texts.filter((one) => /[\u0080-\uFFFF]/.test(one[1]) && folded(one[1]) !== one[1].toLowerCase());
  return accented.length > 0 ? [texts, folded(accented.map((one) => one[1]).join(" "))] : [texts];
}
