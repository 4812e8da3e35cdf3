import type { Consideration, ExplainedInjection, Outcome } from "../../api/recall/explain-injection.ts";
import { sanitiseLine } from "../../api/recall/words.ts";
import { clip } from "../../platform/text.ts";
import type { Style } from "../style.ts";

const OUTCOMES: Record<Outcome, string> = {
  injected: "injected",
  "no-room": "left out: better notes took the room",
  shown: "left out: this session has had it",
  weak: "left out: it has too little in common with the prompt",
  outranked: "left out: another note fits much better",
  untrusted: "left out: its writer is not trusted",
  policy: "left out: the team's policy allows no notes from its writer",
  waits: "left out: it comes when its own lines are read or edited",
  gone: "left out: its code is gone",
  inferred: "left out: it is a commit's message that gives no reason, or those are turned off",
  reverted: "left out: its commit was reverted",
  "on-command": "left out: it is a rule that waits for a command",
  "no-reason": "left out: it does not say why or how wrong",
  superseded: "left out: it was corrected, or no longer stands",
  "not-in-history": "left out: its change is not in HEAD's history",
};

const NAMINGS: Record<NonNullable<Consideration["named"]>, string> = {
  path: "its file is named",
  name: "its file is named",
  called: "a word is its file's name",
  word: "a word is its file's name",
  folder: "its folder is named",
};

export function renderExplained({ digest, candidates }: ExplainedInjection, { bold, dim }: Style): string[] {
  if (candidates.length === 0) return ["Nothing is injected: no note is on a named file or shares a telling word."];
  const entries = candidates.flatMap((candidate) => [
    `${bold(candidate.note.short_id)}  ${clip(sanitiseLine(candidate.note.body.summary ?? candidate.note.topic), 90)}`,
    `          ${OUTCOMES[candidate.outcome]}`,
    `          ${dim(evidenceFor(candidate))}`,
  ]);
  return [digest || "Nothing is injected.", "", ...entries, "", dim("Wording alone is enough from a fit of 1.00.")];
}

function evidenceFor({ fit, words, named, touched }: Consideration): string {
  const evidence = [
    named && NAMINGS[named],
    words.length > 0 && `fit ${fit.toFixed(2)} on ${sanitiseLine(words.join(", "))}`,
    touched && "the session changed its file",
  ];
  return evidence.filter(Boolean).join("; ");
}
