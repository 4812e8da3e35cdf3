// Claude Code's memory files, as private notes. None becomes a rule: nobody has chosen that it should open every session.
import fs from "node:fs";
import { basename, join } from "node:path";
import { knownFiles } from "../git/history/changes.ts";
import { cleanText, topicFrom } from "../notes/write/draft.ts";
import { pathsOfChange } from "../notes/write/noted-paths.ts";
import { listFolder } from "../platform/files.ts";
import { sha256 } from "../platform/hash.ts";
import { clipAtWord, oneLine } from "../platform/text.ts";
import { recordIdOf } from "../store/formats/ids.ts";
import { EMPTY_ANCHOR, mapBody } from "../store/formats/note.ts";
import { LIMITS } from "../store/limits.ts";
import { savePrivateNote } from "../store/private-log.ts";
import type { Store } from "../store/store.ts";
import { madeFrom, remember } from "../tasks/edit/edit.ts";
import { readMarkdown } from "./front-matter.ts";
import type { Run } from "./imported.ts";
import type { Problems } from "./problems.ts";
import { inOneChange } from "./tasks/one-change.ts";
import { rowOf, text } from "./trackers/rows.ts";

export interface Memory {
  readonly path: string;
  readonly summary: string;
  readonly text: string;
  readonly isPersonal: boolean;
}

const ABOUT_THE_USER =
  /^(?:about (?:the )?user|user(?:'s)? (?:profile|preferences?|role)|personal)\b|\buser\b.*\b(?:repl(?:y|ies)|responses|tone|terse|emoji)\b/i;

const THE_USER = String.raw`^(?:[-*+] +)?\**(?:the )?user\** (?:(?:always|never|strongly|usually|generally|really) )?`;

const PREFERS = new RegExp(String.raw`${THE_USER}(?:prefers|preferred|dislikes|hates)\b`, "i");

/** In a memory about the project, these may be said of the product's user. */
const WISHES = new RegExp(
  String.raw`${THE_USER}(?:(?:likes|wants)(?! (?:are|table)\b)|does(?:n['’]t| not) (?:like|want)|is (?:an?|new to))\b`,
  "i",
);

function isSaidOfUser(sentence: string, type: string): boolean {
  return PREFERS.test(sentence) || (type !== "project" && WISHES.test(sentence));
}

export function memoryFiles(folder: string): string[] {
  const names = listFolder(folder).filter((name) => /\.md$/i.test(name));
  return names.includes("MEMORY.md") || basename(folder) === "memory"
    ? names.sort().map((name) => join(folder, name))
    : [];
}

/** A file with front matter is one memory. Any other has one in each section, less its links to the other files. */
export function readMemories(files: readonly string[], problems: Problems): Memory[] {
  return files.flatMap((path) => {
    const { fields = {}, body = "" } = problems.attempt(path, () => readMarkdown(path)) ?? {};
    const [type, described] = [
      text(fields.type ?? rowOf(fields.metadata).type).toLowerCase(),
      text(fields.description ?? fields.name),
    ];
    const parts = described ? [body] : body.replace(/^\s*[-*] +\[[^\]]*\]\([^)/]+\.md\).*/gm, "").split(/^(?=##? )/m);
    return parts.flatMap((part) => {
      const [, heading = basename(path, ".md"), rest = part] = (!described && part.match(/^#+ (.*)([\s\S]*)/)) || [];
      const summary = oneLine(described || heading);
      const isPersonal =
        type === "user" ||
        (!type && /^user[-_.]/i.test(basename(path))) ||
        (type !== "project" && ABOUT_THE_USER.test(summary)) ||
        isSaidOfUser(summary, type);
      // A section is often a list of unrelated facts, each with its indented lines.
      const items = described || isPersonal ? [] : rest.split(/^(?=\S)/m);
      const personal = items.filter((item) => /^[-*+] /.test(item) && isSaidOfUser(item, type));
      const kept = (personal.length > 0 ? items.filter((item) => !personal.includes(item)).join("") : rest).trim();
      return [
        ...(described || kept ? [{ path, summary, text: kept, isPersonal }] : []),
        ...personal.map((item) => ({ path, summary: oneLine(item.slice(2)), text: "", isPersonal: true })),
      ];
    });
  });
}

/** Each has a key among the tasks' keys, so a note that was deleted in review does not come back. */
export async function saveMemories(store: Store, memories: readonly Memory[], run: Run): Promise<void> {
  const known = new Set(knownFiles(store.repo));
  await inOneChange(store, {}, run, (edit, { tally, problems, isPreview }) => {
    for (const { path, summary, text: said } of memories.filter(({ isPersonal }) => !isPersonal)) {
      const key = `memory:${basename(path)}:${summary}`;
      const isNew = madeFrom(edit, key) === undefined;
      tally.count("notes", isNew);
      if (!isNew) continue;
      const [reason = "", why = ""] = said.match(/^\W{0,4}Why\W{0,2}:\**\s*(.+(?:\n(?!\W{0,4}How to).+)*)/im) ?? [];
      const whole = { summary, what: cleanText(said.replace(reason, "")), why: cleanText(why) };
      const body = mapBody(whole, (words, field) =>
        clipAtWord(words, field === "summary" ? LIMITS.summary : LIMITS.bodyField),
      );
      if ((body.what ?? "") !== whole.what)
        problems.warn(path, "It is longer than a note can be, so its note has only the start.");
      if (isPreview) continue;
      const { paths, names } = pathsOfChange(
        (`${summary} ${said}`.match(/[\w./-]*\w/g) ?? []).filter((word) => /[./]/.test(word) && known.has(word)),
      );
      const created = Math.floor(fs.statSync(path).mtimeMs);
      const made = {
        id: recordIdOf(created, sha256(`${store.config.device} ${key}`)),
        created,
        kind: "finding",
        provenance: "agent-written",
        capturedVia: "import",
      } as const;
      const about = { topic: topicFrom(summary), body, anchor: { ...EMPTY_ANCHOR, paths, names }, named: { paths } };
      savePrivateNote(store, { shelf: "private", note: { ...made, ...about, display: "", supersedes: [] } });
      remember(edit, key, made.id);
    }
  });
}
