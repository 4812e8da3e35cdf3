import { type ComponentChildren, h, type JSX } from "preact";
import type { Markup } from "../../../api/recall/browse/tasks.ts";

const BOX = /^\[([ xX])\] /;

function draw(node: Markup, opensItem = false): ComponentChildren {
  if (typeof node === "string")
    return opensItem ? node.replace(BOX, (_box, mark: string) => (mark === " " ? "☐ " : "☑ ")) : node;
  const { tag, start, children } = node;
  const drawn = children.map((child, at) => draw(child, at === 0 && (tag === "li" || (tag === "p" && opensItem))));
  return h(tag, start === undefined ? null : { start }, ...drawn);
}

export function Rendered({ markup }: { markup: readonly Markup[] }): JSX.Element {
  return (
    <div class="prose markup" dir="auto">
      {markup.map((node) => draw(node))}
    </div>
  );
}
