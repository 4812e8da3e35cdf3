// Markdown as a tree of a few harmless elements. The page cannot parse it: the parser writes markup to decode entities.
import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { stripInvisible } from "../../platform/invisible.ts";

type Tag = "p" | "h3" | "blockquote" | "ul" | "ol" | "li" | "pre" | "code" | "em" | "strong" | "br" | "hr";

export type Markup = string | { readonly tag: Tag; readonly children: readonly Markup[]; readonly start?: number };

const TAGS: Partial<Record<Nodes["type"], Tag>> = {
  paragraph: "p",
  heading: "h3",
  blockquote: "blockquote",
  listItem: "li",
  emphasis: "em",
  strong: "strong",
  break: "br",
  thematicBreak: "hr",
};

const DEEPEST = 16;

/** Links, images and HTML become text. */
export function markupOf(markdown: string): Markup[] {
  // The sanitiser has written a teammate's fences as quotes, so that they cannot close one of an agent's.
  const source = markdown.replace(/^([ \t]*)'''(?=[\w+#-]*[ \t]*$)/gm, "$1```");
  const convert = (node: Nodes, depth: number): Markup[] => {
    const asWritten = (): string => source.slice(node.position?.start.offset, node.position?.end.offset);
    const within = (): Markup[] =>
      "children" in node ? node.children.flatMap((child) => convert(child, depth + 1)) : [];
    if (depth > DEEPEST) return [asWritten()];
    if (node.type === "root") return within();
    // An entity can spell an invisible character.
    if (node.type === "text") return [stripInvisible(node.value)];
    if (node.type === "inlineCode") return [{ tag: "code", children: [node.value] }];
    if (node.type === "code") return [{ tag: "pre", children: [node.value] }];
    if (node.type === "list")
      return [{ tag: node.ordered ? "ol" : "ul", start: node.start ?? undefined, children: within() }];
    if (node.type === "link" && asWritten().startsWith("[")) return [...within(), ` (${stripInvisible(node.url)})`];
    if (node.type === "paragraph" && /^\|.*\n\s*\|[-:| ]+$/m.test(asWritten()))
      return [{ tag: "pre", children: [asWritten()] }];
    const tag = TAGS[node.type];
    if (!tag) return [depth === 1 ? { tag: "p", children: [asWritten()] } : asWritten()];
    return [{ tag, children: within() }];
  };
  return convert(fromMarkdown(source), 0);
}
