import { utcSeconds } from "../../platform/clock.ts";
import type { Cells } from "../model/cells.ts";
import { safeAddress, safeLine } from "../model/display.ts";
import type { Link } from "../model/results.ts";

export function linksOf(task: Cells): Link[] {
  return task.items("link").map((link) => ({
    id: link.item,
    kind: link.value.kind,
    url: safeAddress(link, link.value.url),
    label: safeLine(link, link.value.label),
    time: utcSeconds(link.at),
  }));
}
