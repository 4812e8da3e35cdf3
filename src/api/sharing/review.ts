// What follows from a person's choices in a review.

import { noSuchNote } from "../../notes/read/note-names.ts";
import { resolveUnpublishedId } from "../../notes/read/own-notes.ts";
import { usageError } from "../../platform/errors.ts";
import { unique } from "../../platform/lists.ts";
import { refuseAgent } from "../../sharing/agent-limits.ts";
import { applyPublish, planPublish, previewOf } from "../../sharing/publish/publish.ts";
import { applyTaskPublish, planTaskPublish } from "../../sharing/publish/publish-tasks.ts";
import { keepTaskText } from "../../sharing/review/keep-task-text.ts";
import { shortId } from "../../store/formats/ids.ts";
import { updatePrivateNote } from "../../store/private-log.ts";
import { readOwnState } from "../../store/refs/own-state.ts";
import { dropReminders } from "../../store/reminders.ts";
import type { Caller } from "../caller.ts";
import { planDelete } from "../notes/delete.ts";
import { storeOf } from "../open-notes.ts";
import type { Plan } from "../plan.ts";
import { describePreview, type PublishPreview } from "./preview.ts";
import { type PublishOptions, requirePerson } from "./publish.ts";

export interface KeptPrivate {
  readonly kept_private: string;
}

/**
 * No review, reminder or `publish` of many offers the note again. Only `publish` with its id still sends it. A shared
 * task's whole id does the same for its new text.
 */
export async function keepPrivate(caller: Caller, name: string): Promise<KeptPrivate> {
  const store = await storeOf(caller);
  // It would hide a note from the person who is to review it.
  refuseAgent(store, caller.agent, "logbook review", "Deciding that a note stays private");
  const keep = (id: string): unknown =>
    updatePrivateNote(store, id, ({ shelf, note }) => ({ shelf, note: { ...note, keptPrivate: true } }));
  const decisions = await keepTaskText(store, name);
  if (decisions) {
    for (const id of decisions) keep(id);
    dropReminders(store, decisions);
    return { kept_private: name };
  }
  const id = await resolveUnpublishedId(store, name);
  if (!keep(id)) throw noSuchNote(id);
  dropReminders(store, [id]);
  return { kept_private: id };
}

export interface ReviewChoices {
  /** Notes. A task's decisions leave only if they are named here. */
  readonly publish?: readonly string[];
  readonly tasks?: readonly string[];
  /** Private notes. */
  readonly delete?: readonly string[];
}

export interface ReviewPreview extends PublishPreview {
  readonly deletes: readonly string[];
}

export interface Reviewed {
  readonly published: readonly string[];
  /** Slugs. */
  readonly published_tasks: readonly string[];
  readonly deleted: readonly string[];
}

/** `confirm` puts all that was previewed on this clone's ref, or none of it, and then deletes. A sync sends it. */
export async function planReview(
  caller: Caller,
  { publish = [], tasks = [], delete: toDelete = [] }: ReviewChoices,
  options: PublishOptions = {},
): Promise<Plan<ReviewPreview, Reviewed>> {
  const store = await storeOf(caller);
  const checkCaller = (): void => requirePerson(caller, store, ["review"], options);
  checkCaller();
  const withTasks = tasks.length > 0 ? await planTaskPublish(store, tasks, { ...options }, publish) : undefined;
  // A policy that forbids publishing does not forbid deleting.
  const plan = withTasks ?? (publish.length > 0 ? await planPublish(store, publish, { ...options }) : undefined);
  const deletes = unique(await Promise.all(toDelete.map((name) => resolveUnpublishedId(store, name))));
  const both = plan?.notes.find(({ id, formerId }) => deletes.includes(formerId ?? id));
  if (both)
    throw usageError("bad-argument", `Note ${shortId(both.id)} is to be both published and deleted.`, "Choose one.");
  async function confirm(): Promise<Reviewed> {
    checkCaller();
    if (withTasks) await applyTaskPublish(store, withTasks);
    else if (plan) await applyPublish(store, plan);
    for (const id of deletes) await (await planDelete(caller, id)).confirm();
    return {
      published: plan?.notes.map(({ id }) => id) ?? [],
      published_tasks: unique(withTasks?.records.map(({ slug }) => slug) ?? []),
      deleted: [...deletes],
    };
  }
  const preview = { ...describePreview(plan ?? previewOf(store, readOwnState(store), [])), deletes: [...deletes] };
  return { preview, isEmpty: preview.notes.length + preview.tasks.length + deletes.length === 0, confirm };
}
