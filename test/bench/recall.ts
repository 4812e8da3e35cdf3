// Sends each prompt of a corpus through the real hook, in a fresh session.
import { parseArgs } from "node:util";
import { entries, recordId, Sandbox } from "../support/sandbox.ts";
import { bodyOf, type CorpusNote, DEFAULT_CORPUS, readJsonLines } from "./corpus.ts";

const { values } = parseArgs({ options: { notes: { type: "string" } } });
const all = readJsonLines<CorpusNote>(DEFAULT_CORPUS, "notes.jsonl");
const prompts = readJsonLines<{ prompt: string; style: string; relevant: string[] }>(DEFAULT_CORPUS, "prompts.jsonl");
if (!all || !prompts) throw new Error("Set LOGBOOK_CORPUS to a folder with notes.jsonl and prompts.jsonl.");

const step = Math.floor(all.length / Number(values.notes ?? all.length));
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

const tallies = new Map<string, boolean[]>();
for (const { prompt, style, relevant } of prompts) {
  const wanted = relevant.flatMap((key) => ids.get(key)?.slice(12) ?? []);
  if (relevant.length > 0 && wanted.length === 0) continue;
  const digest = clone.prompt(prompt);
  const name = wanted.length > 0 ? "Hit rate" : `Injects on ${style}`;
  tallies.set(name, [
    ...(tallies.get(name) ?? []),
    wanted.length > 0 ? wanted.some((id) => digest.includes(id)) : digest !== "",
  ]);
}
console.log(`${notes.length} notes`);
for (const [name, results] of tallies) {
  const count = results.filter(Boolean).length;
  console.log(`${name.padEnd(22)} ${((100 * count) / results.length).toFixed(1)}%  (${count} of ${results.length})`);
}
sandbox.remove();
