// Which of the notes that fit are worth an agent's attention now. The more a turn has had, the better one must be.
import { LIMITS } from "../../store/limits.ts";
import type { Candidate } from "../rank/candidates.ts";

/** What the agent has been given lately, in this turn. */
export interface Spent {
  readonly notes: number;
  readonly characters: number;
}

/** Of the changes that can wait for their lines: at a prompt, and for a file. */
const MOST_WAITING = { prompt: 2, file: 3 };

/** So few changes on the files that a prompt names are all given. */
const FEW_NAMED = 4;

/** Until a turn has had this many notes, being on the lines at hand is enough. */
const FREE = 4;

/** The logarithm of the score that a change needs after that, and what each note of the turn adds. */
const BAR = { least: -2.6, each: 1 };

/** `candidates` come best first. */
export function worthSaying<Note extends Candidate>(candidates: readonly Note[], spent: Spent): Note[] {
  // The reason behind lines that were just changed is the last to be held back.
  if (spent.characters >= 2 * LIMITS.turnCharacters) return [];
  if (spent.characters >= LIMITS.turnCharacters)
    return candidates.filter(({ nearness }) => nearness === "changed").slice(0, 1);

  const isNamed = ({ rank, ground, file }: Note): boolean => !ground && !file && (rank?.named ?? 0) > 0;
  const hasFewNamed = candidates.filter((held) => held.canWait && isNamed(held)).length <= FEW_NAMED;
  let waiting = 0;
  return candidates.filter((held) => {
    const { canWait, file, nearness, score } = held;
    if (!canWait || (hasFewNamed && isNamed(held))) return true;
    const given = spent.notes + waiting;
    const isFree = nearness === "changed" ? waiting === 0 || given < FREE : nearness === "lines" && given < FREE;
    const isWorth = file
      ? waiting < MOST_WAITING.file && (isFree || Math.log(score) > BAR.least + BAR.each * given)
      : waiting < MOST_WAITING.prompt;
    waiting += Number(isWorth);
    return isWorth;
  });
}
