// Sends each prompt of a corpus through the real hook, in a fresh session.
import { parseArgs } from "node:util";
import { crc32 } from "node:zlib";
import { entries, recordId, Sandbox } from "../support/sandbox.ts";
import { bodyOf, type CorpusNote, type CorpusPrompt, DEFAULT_CORPUS, readJsonLines } from "./corpus.ts";

const { values } = parseArgs({ options: { notes: { type: "string" } } });
const all = readJsonLines<CorpusNote>(DEFAULT_CORPUS, "notes.jsonl");
const prompts = readJsonLines<CorpusPrompt>(DEFAULT_CORPUS, "prompts.jsonl");
if (!all || !prompts) throw new Error("Set LOGBOOK_CORPUS to a folder with notes.jsonl and prompts.jsonl.");

const step = Math.max(1, Math.floor(all.length / Number(values.notes ?? all.length)));
const notes = all.filter((_note, at) => at % step === 0);
const ids = new Map(notes.map(({ key, date }) => [key, recordId(Date.parse(date))]));
const sandbox = new Sandbox();
const [clone] = sandbox.team("reader");
const records = notes.map((note) => ({
  id: ids.get(note.key),
  topic: note.topic,
  body: bodyOf(note),
  anchor: { paths: note.paths },
}));
clone.forgeRef(clone.ownRef, entries(...records));
clone.ok("status");

/** The prompts that one note answers are in the same half, so that neither half gives the other away. */
const isHeldOut = ({ prompt, relevant }: CorpusPrompt): boolean => crc32(relevant.toSorted()[0] ?? prompt) % 2 === 1;

const results = prompts.map((row) => {
  const wanted = row.relevant.flatMap((key) => ids.get(key)?.slice(12) ?? []);
  const digest = clone.prompt(row.prompt);
  const isHeld = isHeldOut(row);
  if (wanted.length > 0) return { name: "Hit rate", isHeld, counts: wanted.some((id) => digest.includes(`[${id} `)) };
  const name = row.relevant.length > 0 ? "Injects on topic, where the right note is absent" : `Injects on ${row.style}`;
  return { name, isHeld, counts: digest !== "" };
});
sandbox.remove();

function share(rows: typeof results): string {
  const count = rows.filter(({ counts }) => counts).length;
  return `${((100 * count) / (rows.length || 1)).toFixed(1)}% (${count} of ${rows.length})`;
}

console.log(`| ${notes.length} notes | All prompts | Tuning half | Held-out half |\n|---|---|---|---|`);
for (const name of [...new Set(results.map((result) => result.name))].sort()) {
  const rows = results.filter((result) => result.name === name);
  const halves = [false, true].map((isHeld) => share(rows.filter((row) => row.isHeld === isHeld)));
  console.log(`| ${[name, share(rows), ...halves].join(" | ")} |`);
}
