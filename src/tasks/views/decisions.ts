// A decision is a note, so that queries and digests find it. Its task holds only the note's id.

import { notesByIdPrefix } from "../../index/queries/notes.ts";
import { utcSeconds } from "../../platform/clock.ts";
import type { Note } from "../../store/formats/note.ts";
import { readFromShelf } from "../../store/private-log.ts";
import { isTrusted } from "../../trust/trust.ts";
import type { Cells, Filled } from "../model/cells.ts";
import { safeText } from "../model/display.ts";
import type { Decision } from "../model/results.ts";
import type { TaskReader } from "../storage/backlog.ts";

type Tie = Filled<"decision">;

/** By task id, oldest first. A decision whose note was deleted or purged is left out. */
export async function readDecisions(world: TaskReader, tasks: readonly Cells[]): Promise<Map<string, Decision[]>> {
  const ties = tasks.flatMap((task) => task.items("decision"));
  const notes = await notesOf(world, ties);
  const decisionOf = (tie: Tie): Decision[] => {
    const note = notes.get(tie);
    if (!note) return [];
    const safe = (text = ""): string => safeText(tie, text);
    const { id, body, created } = note;
    const decision = safe(body.what ?? body.summary);
    return [{ id, decision, rationale: safe(body.why), time: utcSeconds(created), user: tie.user }];
  };
  return new Map(tasks.map((task) => [task.id, task.items("decision").flatMap(decisionOf)]));
}

/** As stored. Our own need no index. */
export async function notesOf({ store }: Pick<TaskReader, "store">, ties: readonly Tie[]): Promise<Map<Tie, Note>> {
  const notes = new Map<Tie, Note>();
  for (const tie of ties.filter(({ own }) => own)) {
    const note = readFromShelf(store, "private", tie.item);
    if (typeof note === "object") notes.set(tie, note);
  }
  const others = ties.filter((tie) => !notes.has(tie));
  if (others.length === 0) return notes;
  const { ifIndexWorks } = await import("../../notes/read/reader.ts");
  await ifIndexWorks(store, {}, ({ index, trust }) => {
    for (const tie of others) {
      const held = notesByIdPrefix(index, tie.item, 100).find(({ user }) => user === tie.user);
      if (held?.scope === "shared" && isTrusted(trust.levelOf(held))) notes.set(tie, held.note);
    }
  });
  return notes;
}
