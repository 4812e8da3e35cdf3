// All that waits for a person, and what they may do about each.

import { keysAwaitingReview } from "../../index/queries/awaiting-review.ts";
import { findNote } from "../../notes/read/find-notes.ts";
import type { Reader } from "../../notes/read/reader.ts";
import type { NoteWithState } from "../../notes/read/state.ts";
import { type NoteView, viewOf, viewsOf } from "../../notes/read/view.ts";
import { isUsersToRevisit, notesToRevisit } from "../../notes/upkeep/to-revisit.ts";
import { isReady } from "../../notes/upkeep/unpublished.ts";
import { LogbookError } from "../../platform/errors.ts";
import { ofThisBranch } from "../../sharing/review/this-branch.ts";
import { notesAwaitingReview, upkeepAwaitingReview } from "../../sharing/review/waiting-notes.ts";
import { hasUnpushed } from "../../store/refs/own-state.ts";
import type { Task } from "../../tasks/model/task.ts";
import type { Caller } from "../caller.ts";
import { checkArgument } from "../check-input.ts";
import { reading } from "../open-notes.ts";
import type { PublishPreview } from "./preview.ts";
import type { PublishOptions } from "./publish.ts";
import { planReview } from "./review.ts";
import { editedTasks } from "./unpublished.ts";

/**
 * `publish` and `delete` go into `planReview`. The others take effect at once: `keep` is `keepPrivate`, `skip` needs no
 * operation, and the rest are those of the same name.
 */
export type ReviewChoice = "publish" | "edit" | "keep" | "delete" | "confirm" | "move" | "retire" | "skip";

interface Item {
  readonly id: string;
  /** It belongs to the work of the branch that is checked out. */
  readonly on_branch: boolean;
  readonly by_agent: boolean;
  readonly choices: readonly ReviewChoice[];
}

export type ReviewItem =
  /** An unpublished note; or one of the user's own that is stale, or whose commit cannot be found. */
  | (Item & { readonly type: "note" | "stale"; readonly note: NoteView })
  /** An unpublished record that confirms, moves or retires the note `about`. */
  | (Item & { readonly type: "upkeep"; readonly note: NoteView; readonly about?: NoteView })
  /** A shared task that has new text. */
  | (Item & { readonly type: "task"; readonly task: Task });

export interface ReviewQueue {
  /** Null on a detached HEAD. */
  readonly branch: string | null;
  /** Notes, this branch's first and then by age; upkeep records; tasks; stale notes. */
  readonly items: readonly ReviewItem[];
  /** Something that was published has not been pushed. */
  readonly unpushed: boolean;
}

export async function reviewQueue(caller: Caller): Promise<ReviewQueue> {
  const queue = await unpublishedQueue(caller);
  const stale = await reading(caller, (reader) => {
    const { user } = reader.store.config;
    return user === undefined ? [] : staleItems(reader, notesToRevisit(reader, { author: user }));
  });
  return { ...queue, items: [...queue.items, ...stale] };
}

/** The queue up to its stale notes, which take far longer to find. */
export async function unpublishedQueue(caller: Caller): Promise<ReviewQueue> {
  const queue = await reading(caller, (reader) => ({
    branch: reader.checkout.branch ?? null,
    unpushed: hasUnpushed(reader.store),
    items: unpublishedItems(reader),
  }));
  const tasks = (await editedTasks(caller)).map(
    (task): ReviewItem => ({
      ...{ type: "task", id: task.id, on_branch: false, by_agent: false },
      choices: ["publish", "edit", "keep", "skip"],
      task,
    }),
  );
  return { ...queue, items: [...queue.items, ...tasks] };
}

function unpublishedItems(reader: Reader): ReviewItem[] {
  const partsOf = itemParts(reader);
  const notes = notesAwaitingReview(reader).map((held): ReviewItem => {
    const first: ReviewChoice[] = isReady(held) ? ["publish"] : [];
    const last = isUsersToRevisit(reader, held) ? mending(held) : [];
    return { type: "note", ...partsOf(held, [...first, "edit", "keep", "delete", ...last]) };
  });
  const upkeep = upkeepAwaitingReview(reader).map((held): ReviewItem => {
    const { note = "", user: writer } = held.note.upkeep ?? {};
    const [about] = viewsOf(reader, [findNote(reader, note, writer)]);
    return { type: "upkeep", ...partsOf(held, ["publish", "edit", "keep", "delete"]), about };
  });
  return [...notes.toSorted((a, b) => Number(b.on_branch) - Number(a.on_branch)), ...upkeep];
}

/** The items for those of `notes` that are the user's to revisit, and are not in the queue as unpublished. */
export function staleItems(reader: Reader, notes: readonly NoteWithState[]): ReviewItem[] {
  const unpublished = new Set(keysAwaitingReview(reader.index, "notes"));
  const stale = notes.filter((held) => isUsersToRevisit(reader, held) && !unpublished.has(held.key));
  if (stale.length === 0) return [];
  const partsOf = itemParts(reader);
  return stale.map((held) => ({ type: "stale", ...partsOf(held, [...mending(held), "retire"]) }));
}

function itemParts(
  reader: Reader,
): (held: NoteWithState, choices: readonly ReviewChoice[]) => Item & { note: NoteView } {
  const isOnBranch = ofThisBranch(reader);
  return (held, choices) => ({
    id: held.note.id,
    on_branch: isOnBranch(held),
    by_agent: held.note.provenance === "agent-written",
    choices: [...choices, "skip"],
    note: viewOf(held),
  });
}

function mending({ condition }: NoteWithState): ReviewChoice[] {
  return condition.freshness === "gone" ? ["move"] : ["confirm", "move"];
}

/** It has at most one of the two, and for a stale note neither. */
export interface ReviewCard {
  /** What would leave of it. */
  readonly preview?: PublishPreview;
  /** Why it cannot be published as it is. */
  readonly held?: { readonly code: string; readonly message: string; readonly hint: string };
}

/** What a person is shown of one item of the queue, as it is now. */
export async function reviewCard(
  caller: Caller,
  item: Pick<ReviewItem, "type" | "id">,
  options: PublishOptions = {},
): Promise<ReviewCard> {
  checkArgument("item.id", item?.id);
  const { type, id } = item;
  if (type === "stale") return {};
  try {
    return {
      preview: (await planReview(caller, type === "task" ? { tasks: [id] } : { publish: [id] }, options)).preview,
    };
  } catch (error) {
    if (!(error instanceof LogbookError)) throw error;
    return { held: { code: error.code, message: error.message, hint: error.hint } };
  }
}
