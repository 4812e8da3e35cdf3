// A review that a page conducts. It is the terminal's queue, cards and plan, held between requests.
import { randomUUID } from "node:crypto";
import { keysAwaitingReview } from "../../../index/queries/awaiting-review.ts";
import { notesByIdPrefix, notesByKey } from "../../../index/queries/notes.ts";
import { findNote } from "../../../notes/read/find-notes.ts";
import { withState } from "../../../notes/read/state.ts";
import type { Draft } from "../../../notes/write/draft.ts";
import { asLogbookError, EXIT, LogbookError } from "../../../platform/errors.ts";
import { type DiffLine, diffOf, type NoteDiff } from "../../../recall/browse/note-diff.ts";
import { type Page, pageOf } from "../../../recall/browse/pages.ts";
import { refuseReviewPage } from "../../../sharing/agent-limits.ts";
import { startEdit } from "../../notes/edit.ts";
import { confirmNote, moveNote, retireNote } from "../../notes/upkeep.ts";
import type { Plan } from "../../plan.ts";
import type { PublishOptions } from "../../sharing/publish.ts";
import { keepPrivate, planReview, type Reviewed, type ReviewPreview } from "../../sharing/review.ts";
import {
  type ReviewCard,
  type ReviewItem,
  type ReviewQueue,
  reviewCard,
  staleItems,
  unpublishedQueue,
} from "../../sharing/review-queue.ts";
import { choicesFrom, itemAfter, titleOf } from "../../sharing/review-words.ts";
import { syncClone } from "../../sharing/sync.ts";
import { applyTaskForm, type TaskForm, taskForm } from "../../tasks/in-editor.ts";
import type { ChangeWatch } from "./change-watch.ts";

export type { DiffLine, NoteDiff };

export interface QueuePage extends Page<ReviewItem> {
  /** Of every item that can be published or deleted, on any page. */
  readonly open: readonly string[];
  readonly unpushed: boolean;
  /** Some of the user's notes have not been judged yet, so more stale ones may follow. */
  readonly isLooking: boolean;
  /** Changes when a card may have. */
  readonly version: string;
}

/** What takes effect at once. */
export type Step =
  | { readonly choice: "keep" | "confirm" }
  | { readonly choice: "retire"; readonly why: string }
  | { readonly choice: "move"; readonly paths: readonly string[] }
  | { readonly choice: "edit"; readonly changes: Draft }
  | { readonly choice: "edit"; readonly form: TaskForm; readonly text: string };

export interface Proposal {
  /** What `confirm` takes. */
  readonly id: string;
  readonly isEmpty: boolean;
  readonly preview: ReviewPreview;
  /** Of the notes to delete, by id. */
  readonly titles: Readonly<Record<string, string>>;
}

export interface Outcome extends Reviewed {
  readonly isPushed: boolean;
  /** Why the push failed, and what else the command line would have said. */
  readonly notices: readonly string[];
}

const PAGE = 10;
const MOST_WITH_ONE_ID = 100;

export class Review {
  #queue: { version: string; read: Promise<ReviewQueue> } | undefined;
  #proposed: { id: string; plan: Plan<ReviewPreview, Reviewed> } | undefined;

  constructor(
    readonly watch: ChangeWatch,
    readonly options: PublishOptions,
  ) {
    refuseReviewPage(watch.caller().agent);
  }

  /** What is unpublished. Each page and card shares it until something changes. */
  #current(version = this.watch.versions().tasks): Promise<ReviewQueue> {
    if (this.#queue?.version !== version) return this.#afresh(version);
    return this.#queue.read;
  }

  #afresh(version = this.watch.versions().tasks): Promise<ReviewQueue> {
    const read = unpublishedQueue(this.watch.caller());
    this.#queue = { version, read };
    read.catch(() => {
      this.#queue = undefined;
    });
    return read;
  }

  /** A stale note is judged afresh, whatever the survey last found. */
  async #find(id: string): Promise<ReviewItem | undefined> {
    const unpublished = (await this.#current()).items.find((one) => one.id === id);
    if (unpublished) return unpublished;
    return this.watch.read((reader) => {
      const notes = notesByIdPrefix(reader.index, id, MOST_WITH_ONE_ID).filter(({ note }) => note.id === id);
      return staleItems(reader, withState(reader, notes))[0];
    });
  }

  async #item(id: string): Promise<ReviewItem> {
    const item = await this.#find(id);
    if (item) return item;
    const hint = "It has been published, deleted or settled elsewhere.";
    throw new LogbookError("not-in-review", "That no longer waits for review.", { hint, exit: EXIT.noMatch });
  }

  async queue(page: number): Promise<QueuePage> {
    const version = this.watch.versions().tasks;
    const { items, unpushed } = await this.#current(version);
    return this.watch.read((reader, survey) => {
      const unpublished = new Set(keysAwaitingReview(reader.index, "notes"));
      const all: (ReviewItem | number)[] = [...items];
      for (const [key, { isToReview }] of survey.entries()) if (isToReview && !unpublished.has(key)) all.push(key);
      const present = (some: typeof all): ReviewItem[] => {
        const stale = notesByKey(
          reader.index,
          some.filter((one) => typeof one === "number"),
        );
        return [...some.filter((one) => typeof one !== "number"), ...staleItems(reader, withState(reader, stale))];
      };
      const open = items.map(({ id }) => id);
      return { ...pageOf(all, page, PAGE, present), open, unpushed, isLooking: !survey.hasSeenOwn, version };
    });
  }

  /** Empty for an item that has just left the queue, whose card is about to go. */
  async card(id: string): Promise<ReviewCard & { diff: NoteDiff | null }> {
    const item = await this.#find(id);
    if (!item) return { diff: null };
    return { ...(await reviewCard(this.watch.caller(), item, this.options)), diff: await this.#diffOf(item) };
  }

  async #diffOf(item: ReviewItem): Promise<NoteDiff | null> {
    if (item.type === "task") return null;
    const note = (item.type === "upkeep" && item.about) || item.note;
    const hasDrifted = item.note.upkeep_of?.action === "confirm";
    return this.watch.read((reader) => {
      const [held] = withState(reader, [findNote(reader, note.id, note.author.user)]);
      return held ? diffOf(reader, held, hasDrifted) : null;
    });
  }

  /** What an editor would be given. */
  async draft(id: string): Promise<{ draft?: Draft; form?: TaskForm }> {
    const caller = this.watch.caller();
    if ((await this.#item(id)).type === "task") return { form: await taskForm(caller, id) };
    return { draft: (await startEdit(caller, id)).draft };
  }

  /** Gives the item to look at next: this one as it is now, or the record that the step wrote. */
  async take(id: string, step: Step): Promise<{ next: string | null }> {
    const [caller, item] = [this.watch.caller(), await this.#item(id)];
    if (!item.choices.includes(step.choice))
      throw new LogbookError("no-such-choice", `"${step.choice}" is no choice for that.`, { hint: "Reload the page." });
    if (step.choice === "retire") await retireNote(caller, id, { why: step.why });
    else if (step.choice === "move") await moveNote(caller, id, { paths: step.paths });
    else if (step.choice !== "edit") await (step.choice === "keep" ? keepPrivate : confirmNote)(caller, id);
    else if ("form" in step) await applyTaskForm(caller, { ...step.form, id }, step.text);
    else await (await startEdit(caller, id)).save(step.changes, { inEditor: true });
    const next = itemAfter(item, (await this.#afresh()).items) ?? (await this.#find(id));
    return { next: next?.id ?? null };
  }

  /** `answers` has `publish` or `delete` by id. Only the latest proposal can be confirmed. */
  async propose(answers: ReadonlyMap<string, string>): Promise<Proposal> {
    this.#proposed = undefined;
    const { items } = await this.#afresh();
    const plan = await planReview(this.watch.caller(), choicesFrom(items, answers), this.options);
    const { isEmpty, preview } = plan;
    const id = randomUUID();
    this.#proposed = { id, plan };
    const titles = items.filter((item) => preview.deletes.includes(item.id)).map((item) => [item.id, titleOf(item)]);
    return { id, isEmpty, preview, titles: Object.fromEntries(titles) };
  }

  /** Carries out the very plan that was shown, once, and pushes what it published. */
  async confirm(id: string): Promise<Outcome> {
    const plan = this.#proposed?.id === id ? this.#proposed.plan : undefined;
    if (!plan)
      throw new LogbookError("plan-outdated", "That is not the latest plan, so nothing was published or deleted.", {
        hint: "Finish the review again, to see what would leave now.",
      });
    this.#proposed = undefined;
    const done = await plan.confirm();
    if (done.published.length + done.published_tasks.length === 0 || plan.preview.remote.url === undefined)
      return { ...done, isPushed: false, notices: [] };
    const notices: string[] = [];
    try {
      const { push } = await syncClone({ ...this.watch.caller(), notify: ({ message }) => notices.push(message) });
      const isPushed = ["pushed", "restored", "up-to-date"].includes(push.status);
      return { ...done, isPushed, notices };
    } catch (error) {
      const { message, hint } = asLogbookError(error);
      return { ...done, isPushed: false, notices: [...notices, `${message} ${hint}`] };
    }
  }
}
