import type { Commit } from "./cases.ts";
import { shortIdOf } from "./clone.ts";

export const STEPS = ["prompt", "read", "edit"] as const;

/** Only a session's first notes count, so that volume cannot buy hits. */
const BUDGET = 6;

export interface Played {
  cites: string[];
  answers: { step: (typeof STEPS)[number]; text: string }[];
}

/** Gives the commits whose reasons a digest has, in order, by the name that starts each label. */
function recogniser(memory: Commit[]) {
  const byName = new Map(
    memory.flatMap((commit) => [shortIdOf(commit), commit.hash.slice(0, 8)].map((name) => [name, commit.hash])),
  );
  return (digest: string) =>
    [...digest.matchAll(/^ {2}\[([0-9a-f]{8}) /gm)].map(([, name]) => byName.get(name) ?? name);
}

/** Means from the session's start to the end of each step. */
export function scores(sessions: Played[], memory: Commit[]) {
  const commitsIn = recogniser(memory);
  return STEPS.map((step, last) => {
    const rows = sessions.map(({ cites, answers }) => {
      const text = answers.flatMap((answer) => (STEPS.indexOf(answer.step) <= last ? answer.text : []));
      const cited = [...new Set(text.flatMap(commitsIn))].map((hash) => cites.includes(hash));
      return { cited, characters: text.join("").length };
    });
    const mean = (of: (row: (typeof rows)[number]) => number) =>
      rows.reduce((total, row) => total + of(row), 0) / rows.length;
    return {
      step,
      hit: 100 * mean(({ cited }) => Number(cited.slice(0, BUDGET).includes(true))),
      notes: mean(({ cited }) => cited.length),
      characters: mean(({ characters }) => characters),
    };
  });
}
