// `inbox.md` and the discards: one `- YYYY-MM-DD — text` line for each jot.
import { oneLine } from "../../platform/text.ts";
import { splitDate } from "../dates.ts";
import type { ImportedBacklog } from "../imported.ts";
import type { Problems } from "../problems.ts";
import type { TaskFile } from "./task-file.ts";

const BULLET = /^\s*(?:[-*+•–—]|\d{1,3}[.)])\s+(?:\[ \]\s+)?/;
/** How people tick a line off by hand. */
const DONE =
  /^\[[xX]\] |^✅ ?(?:DONE\b[:\s—-]*)?|^DONE\b[:\s—-]+|[\s—–(*-]*✅\uFE0F? ?(?:\**(?:DONE|[Dd]one)\b.*)?$| [—–(-]+ ?DONE\b.*$|^~~(?=.*~~)/;
const NO_JOT = /^\s*(?:#{1,6}(?:\s|$)|<!--.*-->\s*$|[-*_=]{3,}\s*$|[-*+]?\s*$)/;

export function parseInbox(
  { where, text, modified }: Pick<TaskFile, "where" | "text" | "modified">,
  isDiscarded: boolean,
  problems: Problems,
): ImportedBacklog["inbox"] {
  const items: string[] = [];
  for (const line of text.split(/\r\n?|\n/).filter((candidate) => !NO_JOT.test(candidate))) {
    const goesOn = /^\s/.test(line) && !BULLET.test(line) && items.length > 0;
    items.push(oneLine(goesOn ? `${items.pop()} ${line}` : line.replace(BULLET, "")));
  }
  const uses = new Map<string, number>();
  let lastDate: number | undefined;
  return items.flatMap((item) => {
    const line = item.replace(/^(\[[xX]\] |✅ )(\d\S+ \S) /, "$2 $1");
    const { at, rest = item } =
      problems.tolerate(where, "It was kept as part of its line.", () => splitDate(line)) ?? {};
    const jot = isDiscarded ? rest.replace(/^discarded: */i, "") : rest;
    lastDate = at ?? lastDate;
    const isDone = DONE.test(jot);
    // The same words twice are two jots. The date and the tick are left out, so that changing those makes no third.
    const keyOf = (words: string): string => {
      const key = `backlog:${isDiscarded ? "discard" : "jot"}:${words.normalize("NFC")}`;
      uses.set(key, (uses.get(key) ?? 0) + 1);
      return `${key}:${uses.get(key)}`;
    };
    const unticked = isDone
      ? jot
          .replace(/^~~(.*?)~~.*/, "$1")
          .replace(new RegExp(DONE, "g"), "")
          .trim() || jot
      : jot;
    const keys = { key: keyOf(unticked), formerKey: unticked === jot ? undefined : keyOf(jot) };
    return jot === "" ? [] : [{ ...keys, at: lastDate ?? modified, text: jot, isDiscarded, isDone }];
  });
}
