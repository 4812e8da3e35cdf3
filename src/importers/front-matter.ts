import { parseDocument } from "yaml";
import { decodeText } from "../platform/text.ts";
import { LARGEST, readSource, unreadable } from "./problems.ts";
import { type Row, rowOf } from "./trackers/rows.ts";

export function readMarkdown(path: string): { fields: Row; body: string } {
  const text = decodeText(readSource(path, LARGEST.taskFile), "It").replace(/\r\n?/g, "\n");
  const [, matter = "", body = text] = text.match(/^\s*---[ \t]*\n([\s\S]*?)\n---[ \t]*(?:\n|$)([\s\S]*)/) ?? [];
  return { fields: readYaml(matter), body };
}

/** People write `@ana`, and a colon in a title, without the quotes that YAML wants. */
export function readYaml(text: string): Row {
  const quoted = text
    // Text that was copied from a web page has no-break spaces.
    .replace(/^[ \u00A0]*(?:-|\w+:)?[ \u00A0]*/gm, (lead) => lead.replaceAll("\u00A0", " "))
    .replace(
      /^(title|name|description): +([^\s"'>|].*)$(?!\n +\S)/gim,
      (_line, key, value) => `${key}: ${JSON.stringify(value)}`,
    )
    .replace(/^(?:assignees?:|reporter:| *- +@).*/gim, (line) => line.replace(/(?<=[ [,])@/g, ""));
  const document = parseDocument(quoted, { schema: "failsafe" });
  if (document.errors[0]) throw unreadable(`Its YAML cannot be read: ${document.errors[0].message.split("\n")[0]}`);
  return rowOf(document.toJS());
}
