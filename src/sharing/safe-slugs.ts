// A slug is its title in pieces, and a piece of a secret is not recognisable by itself. So the title is what is checked.
import type { World } from "../tasks/derive.ts";
import type { Change } from "../tasks/fields.ts";
import { type Filled, holds } from "../tasks/ledger.ts";
import { replaceSlugs, slugLikeIn, slugOf } from "../tasks/slugs.ts";
import type { Rule } from "../trust/secrets/rule.ts";
import { redactText } from "./redact.ts";

/** Makes a change safe of slugs: its own, and those that its text mentions. */
export function slugGuard({ ledger, handles }: World, rules: readonly Rule[]): (change: Change) => Promise<Change> {
  const madeHere = new Map<string, Filled<"slug">>();
  for (const { history, id } of ledger.tasks.values()) {
    for (const change of history.filter((one) => holds(one, "slug"))) {
      if (change.slugFrom !== undefined) madeHere.set(change.value, change).set(handles.slugOf({ id }), change);
    }
  }
  const maskedSlug = async (slug: string): Promise<string | undefined> => {
    for (const source of [madeHere.get(slug)?.slugFrom ?? "", slug, slug.replace(/[-_.]/g, " ")]) {
      const { text, kinds } = await redactText(source, rules);
      if (kinds.length > 0) return slugOf(text);
    }
    return undefined;
  };
  const inText = async (text: string): Promise<string> => {
    const replacements = new Map<string, string>();
    for (const slug of new Set(slugLikeIn(text).filter((token) => token.includes("-") && madeHere.has(token)))) {
      replacements.set(slug, (await maskedSlug(slug)) ?? slug);
    }
    return replaceSlugs(text, replacements);
  };
  return async (change) => {
    const { field, task, value } = change;
    // After a clash it goes by a longer slug than it asked for, and the team gets that one.
    if (field === "slug")
      return { ...change, value: (await maskedSlug(handles.slugOf({ id: task }))) ?? handles.slugOf({ id: task }) };
    if (holds(change, "entry")) return { ...change, value: { ...change.value, text: await inText(change.value.text) } };
    return typeof value === "string" && ["title", "body", "block", "source"].includes(field)
      ? { ...change, value: await inText(value) }
      : change;
  };
}
