// What the page of `review --open` can ask and do beyond that of `serve`, by the name under /api/.

import { WRITTEN_FIELDS } from "../api/notes/words.ts";
import type { Review, Step } from "../api/recall/browse/review.ts";
import { usageError } from "../platform/errors.ts";
import { isObject } from "../platform/json.ts";
import { nonEmptyLines } from "../platform/text.ts";
import { pageNumber, type Query, type Results } from "./routes.ts";

export const REVIEW_ANSWERS = {
  queue: (review, { page }) => review.queue(pageNumber(page)),
  card: (review, { id = "" }) => review.card(id),
  draft: (review, { id = "" }) => review.draft(id),
} satisfies Record<string, (review: Review, query: Query) => object>;

/** Each takes a JSON object, by POST. */
export const ACTIONS = {
  step: (review, body) => review.take(textIn(body, "id"), stepIn(body)),
  propose: (review, body) => review.propose(new Map(Object.entries(textsIn(body, "answers")))),
  confirm: (review, body) => review.confirm(textIn(body, "plan")),
} satisfies Record<string, (review: Review, body: unknown) => object>;

export type ReviewAnswers = Results<typeof REVIEW_ANSWERS>;
export type Actions = Results<typeof ACTIONS>;

function stepIn(body: unknown): Step {
  const choice = textIn(body, "choice");
  if (choice === "keep" || choice === "confirm") return { choice };
  const values = textsIn(body, "values");
  if (choice === "retire") return { choice, why: textIn(values, "why") };
  if (choice === "move") return { choice, paths: nonEmptyLines(textIn(values, "paths")) };
  if (choice !== "edit") throw malformed("choice");
  if (values.text !== undefined)
    return { choice, text: values.text, form: { id: textIn(body, "id"), text: "", fields: textsIn(body, "before") } };
  const texts = Object.fromEntries(["kind", "topic", ...WRITTEN_FIELDS].map((field) => [field, values[field]]));
  return { choice, changes: { ...texts, paths: values.paths === undefined ? undefined : nonEmptyLines(values.paths) } };
}

function textIn(body: unknown, name: string): string {
  const value = isObject(body) ? body[name] : undefined;
  if (typeof value === "string") return value;
  throw malformed(name);
}

function textsIn(body: unknown, name: string): Record<string, string> {
  const value = isObject(body) ? body[name] : undefined;
  if (!isObject(value)) throw malformed(name);
  return Object.fromEntries(Object.keys(value).map((key) => [key, textIn(value, key)]));
}

function malformed(name: string): Error {
  return usageError("bad-request", `The request has no valid "${name}".`, "Reload the page.");
}
