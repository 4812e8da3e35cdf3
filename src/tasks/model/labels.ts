// The ways to a task other than its id. A label is never taken off, so whoever looks one up checks what it gives.
import { quickHash } from "../../platform/hash.ts";
import { shortId } from "../../store/formats/ids.ts";
import type { Change } from "./fields.ts";

type Way = "slug" | "made-slug" | "title" | "gist" | "former-id" | "parent" | "blocker" | "item" | "decided";

/** Holds no text, so a deleted task leaves none behind. */
export function label(way: Way, text = ""): string {
  return `${way}:${quickHash(text).toString(36)}`;
}

/** What the tool that a task was imported from called it: `bd-a1b2`, `task-12` or `acme/shop#12`. */
export function formerIdIn(source = ""): string | undefined {
  return source.match(/^(?:beads|Backlog\.md|GitHub) (\S*[-#]\S+)$/)?.[1]?.toLowerCase();
}

export function labelsOf({ field, item, value, slugFrom }: Change): string[] {
  if (value === null) return [];
  switch (field) {
    case "slug":
      return slugFrom === undefined ? [] : [label("made-slug", String(value))];
    case "title":
      return [label("title", String(value).toLowerCase())];
    case "source": {
      const id = formerIdIn(String(value));
      return id ? [label("former-id", id)] : [];
    }
    case "parent":
      return [label("parent", String(value))];
    case "blocker":
      return [label("blocker", item)];
    case "entry":
      return [label("item", shortId(item))];
    case "decision":
      return [label("item", shortId(item)), label("decided")];
    default:
      return [];
  }
}
