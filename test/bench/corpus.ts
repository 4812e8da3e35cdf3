// Texts for the benchmarks. A corpus is a folder with notes.jsonl and prompts.jsonl; see docs/performance.md.
import fs from "node:fs";
import { join } from "node:path";
import { randomText } from "../support/tokens.ts";

export interface CorpusNote {
  key: string;
  topic: string;
  why: string;
  paths: string[];
  date: string;
}

export interface CorpusPrompt {
  prompt: string;
  style: string;
  relevant: string[];
}

export const DEFAULT_CORPUS = process.env.LOGBOOK_CORPUS ?? "../shared/recall";

export function readJsonLines<Row>(folder: string, name: string): Row[] | undefined {
  const path = join(folder, name);
  if (!fs.existsSync(path)) return undefined;
  return fs
    .readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** Made-up words with a long tail of rare ones, for when there is no corpus. */
export function generatedNotes(count: number): CorpusNote[] {
  const words = (seed: string, length: number) =>
    [...randomText(length, seed)].map((letter, at) => {
      const rank = Math.floor(Math.exp(((letter.charCodeAt(0) * 31 + at * 17) % 90) / 10));
      return randomText(7, rank, "aeioubdgklmnprst");
    });
  return Array.from({ length: count }, (_, at) => ({
    key: String(at),
    topic: words(`topic ${at}`, 8).join(" "),
    why: words(`why ${at}`, 70).join(" "),
    paths: [`src/area${at % 30}/file_${at % 600}.ts`],
    date: "2026-01-01",
  }));
}

export function bodyOf({ topic, why }: CorpusNote) {
  return { summary: topic, why: [...why].slice(0, 2000).join("") };
}
