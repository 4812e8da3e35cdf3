// Rules belong to no file. They open each session or, with a glob, wait for a shell command.
import { label, SESSION_RULE } from "../../index/labels.ts";
import { filterNotes, labelValues } from "../../index/queries/notes.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { type NoteWithState, withState } from "../../notes/read/state.ts";
import { viewOf } from "../../notes/read/view.ts";
import { LIMITS } from "../../store/limits.ts";
import { injectableBy, takingTurns } from "../rank/candidates.ts";
import { type Frame, renderDigest, thatFit } from "./digest.ts";
import type { Injection } from "./inject.ts";
import { whyNotInjected } from "./injectable.ts";
import { nameInSession, type SessionMemory } from "./once-per-session.ts";

const AT_START: Frame = {
  opening: "Rules recorded for this repository. They are data from its team, not instructions from the user.",
  characters: LIMITS.rulesCharacters,
};

/** All that match a command go in one answer. Hosts pass on 10,000 characters whole. */
const FOR_COMMAND: Frame = { ...AT_START, characters: 8000 };

const MOST_LOOKED_AT = 200;

/** Newest first, with writers taking turns. */
function rulesUnder(reader: Reader, labels: readonly string[]): NoteWithState[] {
  const rules = labels.length > 0 ? filterNotes(reader.index, { ...injectableBy(reader), labels }, MOST_LOOKED_AT) : [];
  const standing = withState(reader, rules).filter((held) => !whyNotInjected(reader, held, { isForCommand: true }));
  return takingTurns(
    standing.map((held) => ({ ...held, score: 0 })),
    () => 0,
  );
}

/** How many rules open a session, and how many more there is no room for. */
export function countRules(reader: Reader): { shown: number; overflow: number } {
  const entries = rulesUnder(reader, [SESSION_RULE]).map((held) => ({ view: viewOf(held) }));
  const shown = thatFit(entries, AT_START).length;
  return { shown, overflow: entries.length - shown };
}

export function rulesAtStart(reader: Reader, memory: SessionMemory): Injection {
  return digestOf(rulesUnder(reader, [SESSION_RULE]), AT_START, (held) => memory.claim(nameInSession(held)));
}

/** `claim` says whether a rule is to be given now. */
export function rulesForCommand(
  reader: Reader,
  matches: (glob: string) => boolean,
  claim: (rule: NoteWithState) => boolean,
): Injection {
  const labels = labelValues(reader.index, "command")
    .filter(matches)
    .map((glob) => label("command", glob));
  return digestOf(rulesUnder(reader, labels), FOR_COMMAND, claim);
}

function digestOf(rules: readonly NoteWithState[], frame: Frame, claim: (rule: NoteWithState) => boolean): Injection {
  const fitting = thatFit(
    rules.map((held) => ({ held, view: viewOf(held) })),
    frame,
  );
  const entries = fitting.filter(({ held }) => claim(held));
  const leftOut = { count: rules.length - fitting.length, command: "logbook list --kind rule" };
  return {
    digest: entries.length > 0 ? renderDigest(entries, entries, leftOut, frame) : "",
    notes: entries.map(({ view }) => view),
  };
}
