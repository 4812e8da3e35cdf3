import type { Example } from "../../api/setup/example.ts";
import { shellWord } from "../../platform/text.ts";
import type { Style } from "../style.ts";
import { wrap } from "./layout.ts";

export function exampleLines(example: Example | null, style: Style, width: number): string[] {
  if (!example) return [];
  const { path, summary, why, commit, author } = example;
  const origin = commit
    ? `commit ${commit.slice(0, 8)}${author ? ` by ${author}` : ""}, on ${path}`
    : `decision record ${path}`;
  const indented = (text: string): string[] => wrap(text, Math.min(width, 110) - 2).map((line) => `  ${line}`);
  return [
    "",
    style.bold("This repository has reasons already. An agent that works on their lines is told, for example:"),
    ...indented(summary),
    ...(why ? indented(`Why: ${why}`) : []),
    style.dim(`  ${origin}`),
    `See more: logbook why ${shellWord(path)}`,
  ];
}
