// A slug is its title in pieces, and a piece of a secret is not recognisable by itself. So the title is what is checked.
// It also outlives an edit of that title, so one that has never left is made again from the title that leaves.

import { type Cells, holds } from "../../tasks/model/cells.ts";
import type { World } from "../../tasks/model/derive.ts";
import type { Change } from "../../tasks/model/fields.ts";
import { label } from "../../tasks/model/labels.ts";
import { freeSlug, renameReferences, replaceSlugs, slugLikeIn, slugOf } from "../../tasks/model/slugs.ts";
import type { Rule } from "../../trust/secrets/rule.ts";
import { redactText } from "./redact.ts";

/** Makes a change safe of slugs: its own, and those that its text mentions. `leaving` are the tasks whose new slug goes too. */
export function slugGuard(
  { table, names }: World,
  rules: readonly Rule[],
  leaving: ReadonlySet<Cells>,
): (change: Change) => Promise<Change> {
  const slugsMadeFor = (task: Cells): unknown[] =>
    task.history.flatMap((one) => (holds(one, "slug") && one.slugFrom !== undefined ? one.value : []));
  const madeHere = (slug: string): Cells | undefined => {
    // After a clash it goes by a longer slug than it asked for, and the team gets that one.
    const holder = names.withSlug(slug);
    if (holder) return slugsMadeFor(holder).length > 0 ? holder : undefined;
    return table.everLabelled(label("made-slug", slug)).findLast((task) => slugsMadeFor(task).includes(slug));
  };

  const given = new Map<Cells, string>();
  const outgoingSlug = async (task: Cells): Promise<string> => {
    const slug = names.lastSlugOf(task);
    if (task.get("slug")?.record !== undefined) return slug;
    // A new slug that stays here is private, and the team knows the task by the one before.
    const [published] = task.history
      .filter((one) => holds(one, "slug") && one.record !== undefined)
      .sort((a, b) => b.tick - a.tick);
    if (published && !leaving.has(task)) return String(published.value);
    const from = task.get("slug")?.slugFrom ?? "";
    const title = task.value("title") ?? "";
    const wasTitle = from !== title && task.history.some(({ field, value }) => field === "title" && value === from);
    const follows = wasTitle && !`${slugOf(title)}-`.startsWith(`${task.value("slug")}-`);
    const wanted = follows ? slugOf(title) : slug;
    for (const source of [follows ? title : from, wanted, wanted.replace(/[-_.]/g, " ")]) {
      const { text, kinds } = await redactText(source, rules);
      if (kinds.length > 0) return slugOf(text);
    }
    const isTaken = (one: string): boolean => one !== slug && (names.has(one) || [...given.values()].includes(one));
    return freeSlug(wanted, isTaken);
  };
  const slugFor = async (task: Cells): Promise<string> => {
    const slug = given.get(task) ?? (await outgoingSlug(task));
    given.set(task, slug);
    return slug;
  };
  const inText = async (text: string): Promise<string> => {
    let safe = text;
    const replacements = new Map<string, string>();
    for (const token of new Set(slugLikeIn(text))) {
      // A slug of one word is also just a word, unless it is marked as a slug.
      const task = token.includes("-") || renameReferences(text, token, "") !== text ? madeHere(token) : undefined;
      if (!task) continue;
      if (token.includes("-")) replacements.set(token, await slugFor(task));
      else safe = renameReferences(safe, token, await slugFor(task));
    }
    return replaceSlugs(safe, replacements);
  };
  return async (change) => {
    const { field, task, value } = change;
    if (field === "slug") return { ...change, value: await slugFor(table.cellsOf(task)) };
    if (holds(change, "entry")) return { ...change, value: { ...change.value, text: await inText(change.value.text) } };
    if (holds(change, "link"))
      return { ...change, value: { ...change.value, label: await inText(change.value.label) } };
    return typeof value === "string" && ["title", "body", "block", "source"].includes(field)
      ? { ...change, value: await inText(value) }
      : change;
  };
}
