// Signs that a session has settled a design question. They leave no event in the journal, so the session keeps their times.
import { join } from "node:path";
import { appendLines, readLines } from "../platform/files.ts";
import { lazyPattern } from "../platform/text.ts";
import { sessionFolder } from "../store/sessions.ts";
import type { Store } from "../store/store.ts";

/** `options`: a plan that weighs some was approved. `plan`: any other was. `rethink`: work was thrown away, or turned down. */
export type DesignSign = "options" | "plan" | "rethink";

export interface DesignTurn {
  readonly sign: DesignSign;
  readonly time: number;
}

const LABELLED_OPTION = lazyPattern(String.raw`\b(?:option|approach|alternative) (?:[a-d1-4]|one|two|three)\b`, "gi");
const ON_OPTIONS = lazyPattern(
  String.raw`^[#*\s-]{0,12}(?:(?:design |other |rejected |considered )?(?:alternatives?|trade-?offs?|ruled out|pros and cons)|(?:options|approaches)(?: considered)?)(?: considered)?[*\s]{0,4}(?::|$)|\b(?:we|i) (?:also )?(?:considered|rejected|ruled out|chose \S+ over)\b`,
  "im",
);
const ASKS_FOR_ANOTHER = lazyPattern(
  String.raw`\b(?:(?:different|another|other|new|wrong) (?:approach|design|strategy)|change (?:of|the|our) (?:approach|plan|design)|scrap (?:that|this|it)|start (?:over|again)|(?:undo|revert) (?:that|this|it|all that) and)\b`,
  "i",
);
/** Each way of asking has one of these, and most prompts need not wait for the pattern to be compiled. */
const ASKING_WORDS = ["approach", "design", "strategy", "plan", "scrap", "start ", "undo ", "revert "];
const DISCARDS = lazyPattern(
  String.raw`\bgit\s+(?:reset\s+--hard|restore\s+(?!--staged|-S)|checkout\s+(?:HEAD\s+)?(?:--\s|\.(?:\s|$))|stash\s+drop)`,
  "",
);

const LONGEST_TEXT = 50_000;

export function signOfPlan(markdown: string): DesignSign {
  const text = markdown.slice(0, LONGEST_TEXT);
  const options = new Set(text.match(LABELLED_OPTION())?.map((label) => label.toLowerCase()));
  return options.size > 1 || ON_OPTIONS().test(text) ? "options" : "plan";
}

export function asksForAnotherApproach(prompt: string): boolean {
  const text = prompt.slice(0, LONGEST_TEXT).toLowerCase();
  return ASKING_WORDS.some((word) => text.includes(word)) && ASKS_FOR_ANOTHER().test(text);
}

export function discardsEdits(command: string): boolean {
  return command.includes("git") && DISCARDS().test(command.slice(0, LONGEST_TEXT));
}

function pathOf(store: Store, session: string): string {
  return join(sessionFolder(store, session), "design-turns");
}

export function recordDesignTurn(store: Store, session: string | undefined, sign: DesignSign): void {
  if (!session || !store.config.ask_for_reasons) return;
  appendLines(pathOf(store, session), [`${sign} ${Date.now()}`], { flush: false });
}

/** Oldest first. */
export function designTurns(store: Store, session: string): DesignTurn[] {
  return readLines(pathOf(store, session)).flatMap((line) => {
    const [sign, time] = line.split(" ");
    return sign === "options" || sign === "plan" || sign === "rethink" ? [{ sign, time: Number(time) }] : [];
  });
}
