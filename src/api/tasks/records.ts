// Corrects and removes a task's decisions, and keeps its entries of activity.

import { worklogAlias } from "../../importers/worklog/alias.ts";
import { editNote } from "../../notes/write/edit-note.ts";
import { writeNote } from "../../notes/write/write-note.ts";
import { removePrivateNote } from "../../store/private-log.ts";
import { holds, readOwnState } from "../../store/refs/own-state.ts";
import type { Store } from "../../store/store.ts";
import { addActivity, deleteActivity, editActivity, noSuchItem, requireItem } from "../../tasks/edit/activity.ts";
import { decisionBody } from "../../tasks/edit/decide.ts";
import { cell, changeTasks, madeFrom } from "../../tasks/edit/edit.ts";
import { isForeign } from "../../tasks/model/display.ts";
import type { Change } from "../../tasks/model/fields.ts";
import type { DecisionText } from "../../tasks/model/inputs.ts";
import { notesOf } from "../../tasks/views/decisions.ts";
import type { Caller } from "../caller.ts";
import { plainStoreOf } from "../open.ts";
import { storeOf } from "../open-notes.ts";
import { readingTasks } from "./read.ts";

/** Corrects a decision. A published one is superseded, and so gets another id. */
export async function editDecision(
  caller: Caller,
  id: string | number,
  text: Partial<DecisionText>,
): Promise<{ id: string }> {
  const store = await storeOf(caller);
  const name = await idFrom(caller, "decision", id);
  const tie = await readingTasks(caller, (tasks) => requireItem(tasks, "decision", name, "decision"));
  const old = (await notesOf({ store }, [tie])).get(tie);
  if (!old) throw noSuchItem("decision", name);
  const { decision = old.body.what ?? old.body.summary ?? "", rationale = old.body.why } = text;
  const [body, author] = [decisionBody({ decision, rationale }), { agent: caller.agent, cwd: store.repo.root }];
  if (isUnpublished(store, tie)) return { id: (await editNote(store, old.id, body, author)).note.id };
  const draft = { ...body, kind: "decision", task: tie.task, supersedes: [`${tie.user}/${old.id}`] };
  const { note } = await writeNote(store, draft, author);
  await changeTasks(store, caller, (edit) => {
    const set = { ...cell("decision", old.id, null), ...cell("decision", note.id, true) };
    edit.write(edit.names.require(tie.task), set, { borrowed: isForeign(tie) || undefined });
  });
  return { id: note.id };
}

/** Removes a decision from its task, and deletes its note unless that was published: `purge` withdraws that. */
export async function deleteDecision(caller: Caller, id: string | number): Promise<void> {
  const store = await storeOf(caller);
  const name = await idFrom(caller, "decision", id);
  const tie = await changeTasks(store, caller, (edit) => {
    const found = requireItem(edit, "decision", name, "decision");
    edit.write(edit.names.require(found.task), cell("decision", found.item, null));
    return found;
  });
  if (isUnpublished(store, tie)) removePrivateNote(store, tie.item);
}

function isUnpublished(store: Store, { own, item }: Change): boolean {
  return own && !holds(readOwnState(store), "entries", item);
}

/** Adds an entry to the activity of `task`, or else of the project. */
export async function addEntry(caller: Caller, text: string, options: { task?: string } = {}): Promise<{ id: string }> {
  const store = await plainStoreOf(caller);
  const result = await changeTasks(store, caller, (edit) => addActivity(edit, options.task, { text }));
  return { id: result };
}

/** Corrects an entry of activity. */
export async function editEntry(caller: Caller, id: string | number, text: string): Promise<void> {
  const store = await plainStoreOf(caller);
  const name = await idFrom(caller, "journal", id);
  await changeTasks(store, caller, (edit) => editActivity(edit, name, text));
}

/** Removes an entry of activity. */
export async function deleteEntry(caller: Caller, id: string | number): Promise<void> {
  const store = await plainStoreOf(caller);
  const name = await idFrom(caller, "journal", id);
  await changeTasks(store, caller, (edit) => deleteActivity(edit, name));
}

/** A number is a row that was imported from that table of worklog, or else a short id that has only digits. */
async function idFrom(caller: Caller, table: "decision" | "journal", given: string | number): Promise<string> {
  const typed = String(given).replace(/[[\]\s]/g, "");
  if (!/^\d+$/.test(typed)) return typed;
  const imported = await readingTasks(caller, (tasks) => madeFrom(tasks, worklogAlias(table, typed)));
  return imported ?? (typed.length > 4 ? typed.padStart(8, "0") : typed);
}
