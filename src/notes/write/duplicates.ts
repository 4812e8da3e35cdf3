// An agent that saves what it was told as something it learned would fill the log with echoes.

import { notesByIdPrefix, notesByKey } from "../../index/queries/notes.ts";
import { bestMatches } from "../../index/queries/text.ts";
import { termsOf } from "../../index/terms.ts";
import { LogbookError } from "../../platform/errors.ts";
import { shortId } from "../../store/formats/ids.ts";
import type { Body, Note } from "../../store/formats/note.ts";
import type { Store } from "../../store/store.ts";
import { ifIndexWorks, type Reader } from "../read/reader.ts";
import type { Author } from "./draft.ts";

const DIGEST_LABEL = /\[([0-9a-f]{8}) · (?:finding|change|decision)\b/;

export async function refuseDuplicate(store: Store, body: Body, author: Author): Promise<void> {
  const labelled = Object.values(body).join("\n").match(DIGEST_LABEL)?.[1];
  if (!labelled && !author.agent) return;
  const original = await ifIndexWorks(store, {}, (reader) =>
    labelled ? notesByIdPrefix(reader.index, labelled, 1)[0]?.note : sameInOtherWords(reader, body),
  );
  if (!original) return;
  throw new LogbookError("duplicate", `This is a duplicate of note ${shortId(original.id)}, so it was not recorded.`, {
    hint: `Record only what is new. To correct that note, add --supersedes ${shortId(original.id)}.`,
    remedy: {
      operation: "notes.write",
      arguments: { supersedes: [shortId(original.id)] },
      advice: "Record only what is new.",
    },
  });
}

/** A note that gives a reason and has all these words already, whichever fields they were put in. */
function sameInOtherWords({ index }: Reader, body: Body): Note | undefined {
  const wordsOf = (text: string): string[] =>
    text
      .toLowerCase()
      .replace(/\b(?:why|wrong|fix|ruled out):/g, "")
      .match(/[^\s.,;:!?…-]+/g) ?? [];
  const textOf = ({ evidence: _private, ...fields }: Body): string => Object.values(fields).join(" ");
  const words = new Set(wordsOf(textOf(body)));
  const parts = termsOf([...words].join(" "))
    .sequence.slice(0, 12)
    .map((term) => [[term]]);
  const keys = bestMatches(
    index,
    { parts, require: "all" },
    { reasoned: true, inferred: false },
    { limit: 10, scanned: 500 },
  );
  return notesByKey(index, keys).find(({ note }) => {
    const theirs = new Set(wordsOf(textOf(note.body)));
    const repeatsReason = wordsOf(note.body.why ?? note.body.wrong ?? "").every((word) => words.has(word));
    return repeatsReason && [...words].every((word) => theirs.has(word));
  })?.note;
}
