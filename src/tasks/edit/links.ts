import { usageError } from "../../platform/errors.ts";
import { newRecordId } from "../../store/formats/ids.ts";
import type { Cells } from "../model/cells.ts";
import { safeAddress } from "../model/display.ts";
import { LINK_KINDS, type LinkKind } from "../model/results.ts";
import { cell, type Edit, type When } from "./edit.ts";
import { cleanLine, required } from "./input.ts";

export function linkKindOf(url: string): LinkKind {
  if (/^https?:\/\/(?:www\.)?github\.com\/[^/]+\/[^/]+\/issues\/\d+/i.test(url)) return "github_issue";
  if (/^[0-9a-f]{7,64}$|^https?:\/\/\S+\/commits?\/[0-9a-f]{7,64}\b/i.test(url)) return "commit";
  if (/^https?:\/\/(?:www\.)?github\.com\/[^/]+\/[^/]+\/pull\/\d+/i.test(url)) return "github_pr";
  return /^(?!file:)[a-z][a-z\d+.-]+:\/\/|^www\.|^mailto:/i.test(url) ? "url" : "file";
}

/** An address that the task has already only gets its new kind or label. */
export function linkTask(edit: Edit, name: string, link: When & { url: string; kind?: string; label?: string }): Cells {
  const task = edit.names.require(name);
  const url = required(cleanLine(link.url, "address"), "address");
  const earlier = task.items("link").find(({ value }) => value.url === url);
  const kind = link.kind ? parseLinkKind(link.kind) : (earlier?.value.kind ?? linkKindOf(url));
  const label = cleanLine(link.label ?? earlier?.value.label ?? "", "label");
  if (earlier?.value.kind === kind && earlier.value.label === label) return task;
  const borrowed = (earlier && !earlier.own) || earlier?.borrowed;
  const id = earlier?.item ?? newRecordId(Date.now());
  edit.write(task, cell("link", id, { url, kind, label }), { at: link.at, borrowed });
  return task;
}

export function unlinkTask(edit: Edit, name: string, url: string): Cells {
  const task = edit.names.require(name);
  for (const link of task.items("link")) {
    if ([link.value.url, safeAddress(link, link.value.url)].includes(url.trim()))
      edit.write(task, cell("link", link.item, null));
  }
  return task;
}

function parseLinkKind(text: string): LinkKind {
  const kind = LINK_KINDS.find((known) => known === text.trim().toLowerCase());
  if (kind) return kind;
  throw usageError("bad-kind", `"${text}" is not a kind of link.`, `Use one of: ${LINK_KINDS.join(", ")}.`);
}
