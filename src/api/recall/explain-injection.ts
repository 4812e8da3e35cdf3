// Why each note that came near a digest is in it or not.

import type { Reader } from "../../notes/read/reader.ts";
import { type NoteWithState, withState } from "../../notes/read/state.ts";
import { type NoteView, viewOf } from "../../notes/read/view.ts";
import { unique } from "../../platform/lists.ts";
import { type Injection, injectFrom, mostCandidates } from "../../recall/inject/inject.ts";
import { type Exclusion, whyNotInjected } from "../../recall/inject/injectable.ts";
import { candidatesAt, type Moment } from "../../recall/inject/moment.ts";
import { wordFor } from "../../recall/inject/more-command.ts";
import { nameInSession, sessionMemory } from "../../recall/inject/once-per-session.ts";
import { NAMED } from "../../recall/rank/by-mention.ts";
import { type Candidate, withNotes } from "../../recall/rank/candidates.ts";
import { rankerFor } from "../../recall/rank/rank.ts";
import type { Caller } from "../caller.ts";
import { atMoment, type InjectInput } from "./inject.ts";

export type Outcome = "injected" | "no-room" | "shown" | "weak" | "outranked" | "waits" | "gone" | Exclusion;

export interface Consideration {
  readonly note: NoteView;
  readonly outcome: Outcome;
  /** How well its words fit the prompt's. 1 is enough by itself. */
  readonly fit: number;
  /** What of the note's was named. */
  readonly named: "path" | "name" | "called" | "folder" | "word" | null;
  /** The session has changed one of its files. */
  readonly touched: boolean;
  /** The prompt's words that it has, the most telling first. */
  readonly words: readonly string[];
}

export interface ExplainedInjection extends Injection {
  readonly candidates: readonly Consideration[];
}

const MOST_EXPLAINED = 20;
const MOST_WORDS = 6;

/** The digest, and why each candidate is in it or not. The session is not marked, so asking twice gives one answer. */
export function explainInjection(caller: Caller, input: InjectInput): Promise<ExplainedInjection> {
  return atMoment(caller, input, explained);
}

function explained(reader: Reader, moment: Moment): ExplainedInjection {
  const memory = { ...sessionMemory(reader.store, moment.session), claim: () => true };
  const found = candidatesAt(reader, moment, mostCandidates(memory));
  const { candidates } = found;
  const injection = injectFrom(reader, moment, memory, found);
  const isInjected = ({ user, note, brief }: Candidate): boolean =>
    injection.notes.some(({ author, id }) => (author.user === user || brief !== undefined) && id === note.id);
  const subject = { ...moment, files: [...moment.files, ...(moment.atHand ?? []).map(({ path }) => path)] };

  // A hook never reads the notes that it may not inject, so those take a ranking of their own.
  const others = rankerFor(
    reader,
    subject,
  )({ derived: true }).ranked.filter(({ key }) => !candidates.some((held) => held.key === key));
  const considered = [...candidates, ...withNotes(reader, others.slice(0, MOST_EXPLAINED))]
    .sort((a, b) => Number(isInjected(b)) - Number(isInjected(a)) || b.score - a.score)
    .slice(0, MOST_EXPLAINED);
  const outcomeOf = (held: Candidate & NoteWithState): Outcome => {
    if (isInjected(held)) return "injected";
    const flaw =
      whyNotInjected(reader, held) ?? held.rank?.flaw ?? (memory.has(nameInSession(held)) ? "shown" : undefined);
    return (
      flaw ??
      (held.condition.freshness === "gone" && !held.condition.revertedBy && !moment.prompt
        ? "gone"
        : held.canWait
          ? "waits"
          : "no-room")
    );
  };
  const considerations = withState(reader, considered).map((held): Consideration => {
    const { fit = 0, named = 0, isTouched = false, shared = [] } = held.rank ?? {};
    return {
      note: viewOf(held),
      outcome: outcomeOf(held),
      fit: Math.floor(fit * 100) / 100,
      named: (["path", "name", "called", "folder", "word"] as const).find((way) => NAMED[way] === named) ?? null,
      touched: isTouched,
      words: unique(shared.slice(0, MOST_WORDS).map((term) => wordFor(term, moment.prompt) ?? term)),
    };
  });
  return { ...injection, candidates: considerations };
}
