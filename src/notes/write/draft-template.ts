// A draft in the editor. It looks like YAML, but prose needs no thought for YAML's rules.
import { parseDocument, stringify } from "yaml";
import { WRITTEN_FIELDS } from "../../store/formats/note.ts";
import type { Draft } from "./draft.ts";
import { parseDraftFile } from "./draft-file.ts";

const PROMPTS = {
  kind: "finding, change, decision or rule",
  summary: "What happened, in a sentence. Required.",
  why: "The reason. Only notes that say why, or how wrong, reach an agent.",
  wrong: "How wrong it was: what was affected, and by how much.",
  fix: "What fixed it.",
  what: "What changed.",
  ruled_out: "What was tried, and why it failed.",
  evidence: "Stays private, unless you publish with --include-evidence.",
  on_command: "For a rule: the shell commands that it waits for, as a glob.",
  topic: "A short title. Leave it empty to use the summary.",
  paths: "Files, folders or globs. Leave it empty to use the change at hand.",
} as const;

const KEYS = Object.keys(PROMPTS) as (keyof typeof PROMPTS)[];

export function draftTemplate(draft: Draft): string {
  const section = (key: keyof typeof PROMPTS): string => {
    const value = draft[key];
    return `# ${PROMPTS[key]}\n${value?.length ? stringify({ [key]: value }, { lineWidth: 0 }) : `${key}: \n`}`;
  };
  const header = "# Write after each colon, on as many lines as you like. An empty summary cancels.\n";
  return [header, ...KEYS.filter((key) => key !== "on_command" || draft.kind === "rule").map(section)].join("\n");
}

/** The edited template as proper YAML, which `--input` can take again if the note is refused. */
export function editedAsYaml(text: string): string {
  const [preamble = "", ...pieces] = text
    .replace(/\r\n?/g, "\n")
    .replace(/^#(?: .*)?(?:\n|$)/gm, "")
    .split(new RegExp(`^(${[...KEYS, "supersedes", "commit", "before_commit"].join("|")}):`, "im"));
  if (preamble.replace("---", "").trim() !== "") return text;
  const fields = pieces.flatMap((key, at) =>
    at % 2 === 0 ? [stringify({ [key]: typedValue(key, pieces[at + 1] ?? "") })] : [],
  );
  return fields.join("");
}

/** What YAML makes of it, if it is written as YAML's quotes, block or list, and otherwise the text as typed. */
function typedValue(key: string, typed: string): unknown {
  const isList = /^(?:paths|supersedes)$/i.test(key);
  const document = parseDocument(`value:${typed}`, { schema: "failsafe" });
  const isYaml = (isList ? /^\s*["'[-]/ : /^\s*["'|>]/).test(typed) && document.errors.length === 0;
  const parsed: unknown = isYaml && !(isList && /(?:^|[\s[,])\*/.test(typed)) ? document.toJS().value : undefined;
  if (typeof parsed === "string" || Array.isArray(parsed)) return parsed;
  const lines = typed
    .trim()
    .split("\n")
    .map((line) => line.trim());
  return (isList ? lines.map((line) => line.replace(/^- /, "")) : lines).join("\n") || null;
}

/** A field left empty in the editor is meant to be empty. */
export function parseEditedDraft(yaml: string): Draft {
  const blank = Object.fromEntries(["topic", ...WRITTEN_FIELDS].map((key) => [key, ""]));
  return { ...blank, ...parseDraftFile(yaml, "The note") };
}
