// The name that each task goes by. Two clones can give two tasks one slug; every reader resolves that alike.
import { ambiguityError } from "../../platform/errors.ts";
import { unique } from "../../platform/lists.ts";
import { compareText } from "../../platform/text.ts";
import { shortId } from "../../store/formats/ids.ts";
import { LIMITS } from "../../store/limits.ts";
import type { CellTable } from "./cell-table.ts";
import { type Cells, inOrder } from "./cells.ts";
import { formerIdIn, label } from "./labels.ts";
import { freeSlug, noSuchTask, slugOf } from "./slugs.ts";

/** The slugs that were given when the tasks were last saved. */
interface SavedNames {
  slugOf(id: string): string | undefined;
  holderOf(slug: string): string | undefined;
  slugs(): readonly string[];
}

export class TaskNames {
  /** Undefined for a saved slug that has been freed. */
  readonly #bySlug = new Map<string, Cells | undefined>();
  readonly #slugs = new Map<string, string>();
  readonly #table: CellTable;
  #saved: SavedNames | undefined;

  /** With nothing saved, call `giveSlugs` once the table is filled. */
  constructor(table: CellTable, saved?: SavedNames) {
    this.#table = table;
    this.#saved = saved;
  }

  /** Gives every task its slug afresh. Returns the ids of those on whose slug another's depends. */
  giveSlugs(): string[] {
    this.#saved = undefined;
    this.#bySlug.clear();
    this.#slugs.clear();
    const losers: Cells[] = [];
    for (const task of this.#table.living()) {
      const holder = this.#bySlug.get(wantedBy(task));
      const wins = !holder || byRight(task, holder) < 0;
      if (holder) losers.push(wins ? holder : task);
      if (wins) this.#give(task, wantedBy(task));
    }
    const contested = new Set<string>();
    const isTaken = (slug: string): boolean => {
      const holder = this.#bySlug.get(slug);
      if (holder) contested.add(holder.id);
      return holder !== undefined;
    };
    for (const task of losers.sort(byRight)) {
      const stem = [...wantedBy(task)].slice(0, LIMITS.slug - 10).join("");
      const suffixed = `${stem.replace(/[-_.]$/, "")}-${shortId(task.id).slice(0, 4)}`;
      if (isTaken(wantedBy(task))) this.#give(task, freeSlug(suffixed, isTaken));
    }
    return [...contested];
  }

  /** Gives a task the slug that its cells ask for. False if another has it: only `giveSlugs` settles that. */
  follow(task: Cells): boolean {
    const [had, wanted] = [this.slugOf(task), task.exists ? wantedBy(task) : undefined];
    const holder = wanted === undefined ? undefined : this.withSlug(wanted);
    if (holder && holder !== task) return false;
    if (had !== wanted) this.rename(task, wanted);
    return true;
  }

  #give(task: Cells, slug: string): void {
    this.#bySlug.set(slug, task);
    this.#slugs.set(task.id, slug);
  }

  #titled(typed: string): Cells[] {
    return this.#table.labelled(label("title", typed)).filter((task) => task.value("title")?.toLowerCase() === typed);
  }

  withSlug(slug: string): Cells | undefined {
    return this.#bySlug.has(slug) ? this.#bySlug.get(slug) : this.#table.find(this.#saved?.holderOf(slug));
  }

  /** Those that were imported from something with this id. */
  withFormerId(id: string): Cells[] {
    const typed = normalised(id);
    return this.#table.labelled(label("former-id", typed)).filter((task) => formerIdIn(task.value("source")) === typed);
  }

  /** With no slug, the task is gone. */
  rename(task: Cells, slug: string | undefined): void {
    this.#bySlug.set(this.slugOf(task), undefined);
    if (slug !== undefined) this.#give(task, slug);
  }

  has(slug: string): boolean {
    return this.withSlug(slug) !== undefined;
  }

  slugOf({ id }: { readonly id: string }): string {
    return this.#slugs.get(id) ?? this.#saved?.slugOf(id) ?? id;
  }

  /** For a task that may have been deleted, and then goes by the slug that it had. */
  lastSlugOf(task: Cells): string {
    return task.exists ? this.slugOf(task) : (task.value("slug") ?? task.id);
  }

  /** By slug, id, title or former id. Never by a part of one: a slip must not close another task. `among` narrows the titles. */
  find(name: string, among: (task: Cells) => boolean = () => true): Cells | undefined {
    const typed = normalised(name);
    const named = this.#table.find(typed) ?? this.withSlug(typed);
    if (named) return named;
    const titled = unique([...this.#titled(typed).filter(among), ...this.withFormerId(typed)]);
    if (titled.length <= 1) return titled[0];
    const message = `More than one task has the title "${name}".`;
    const slugs = titled.slice(0, 20).map((task) => this.slugOf(task));
    throw ambiguityError("ambiguous-task", message, "Name it by its slug.", slugs);
  }

  /** Every task that the name fits. An id means one task, and of several with one title, the slug means its holder. */
  allNamed(name: string): Cells[] {
    const typed = normalised(name);
    const byId = this.#table.find(typed);
    if (byId) return [byId];
    const holder = this.withSlug(typed);
    const titled = [...this.#titled(typed), ...this.withFormerId(typed)];
    const isSlugAlone = holder !== undefined && titled.includes(holder) && name.trim() === typed;
    return unique([holder ?? [], isSlugAlone ? [] : titled].flat());
  }

  /** For a command that destroys, where a slug does not outrank another task's title. */
  requireOnly(name: string): Cells {
    const tasks = this.allNamed(name);
    if (tasks.length <= 1) return this.require(name);
    const sureName = (task: Cells): string =>
      this.allNamed(this.slugOf(task)).length > 1 ? task.id : this.slugOf(task);
    const names = tasks.slice(0, 20).map(sureName);
    throw ambiguityError("ambiguous-task", `"${name}" fits more than one task.`, "Name it by one of these.", names);
  }

  require(name: string): Cells {
    const task = this.find(name);
    if (task) return task;
    throw noSuchTask(name, this.near(name));
  }

  /** The few slugs that have most of the name's words. */
  near(name: string): string[] {
    const words = slugOf(name).split("-");
    const slugs = unique([...(this.#saved?.slugs() ?? []), ...this.#bySlug.keys()]);
    const isHeld = (slug: string): boolean => !this.#bySlug.has(slug) || this.has(slug);
    const scored = slugs.filter(isHeld).map((slug) => ({
      slug,
      score: words.filter((word) => word.length > 2 && slug.includes(word.slice(0, 4))).length,
    }));
    const best = scored.reduce((most, { score }) => Math.max(most, score), words.length / 2);
    return scored.flatMap(({ slug, score }) => (score === best ? [slug] : [])).slice(0, 3);
  }
}

function normalised(name: string): string {
  return name.trim().toLowerCase().normalize("NFC");
}

function wantedBy(task: Cells): string {
  return task.value("slug") ?? shortId(task.id);
}

/** A published slug comes first, so that nobody's private task changes what the team calls a shared one. */
function byRight(a: Cells, b: Cells): number {
  const [first, second] = [a.get("slug"), b.get("slug")];
  const byPublicity = Number(second?.record !== undefined) - Number(first?.record !== undefined);
  return byPublicity || (first && second ? inOrder(first, second) : 0) || compareText(a.id, b.id);
}
