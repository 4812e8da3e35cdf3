// What the person has said so far. It lies outside the cards, which come and go as the queue changes and scrolls.
import { type SharedValue, sharedValue } from "../shared-value.ts";

/** By item. Nothing follows from these until the plan is confirmed. */
export const answers = sharedValue<ReadonlyMap<string, "publish" | "delete">>(new Map());

export interface OpenForm {
  readonly choice: "edit" | "move" | "retire";
  /** As the form opened, and as they are now. */
  readonly first: Readonly<Record<string, string>>;
  readonly values: Readonly<Record<string, string>>;
  /** A task's fields as the form opened. */
  readonly before?: Readonly<Record<string, string | undefined>>;
}

export const forms = sharedValue<ReadonlyMap<string, OpenForm>>(new Map());

/** The item whose card takes the focus once it is there. */
export const wanted = sharedValue<string | null>(null);

/** What the last step did. */
export const news = sharedValue("");

/** The bytes of each record as it was marked. A card redraws by itself, so having been drawn proves nothing. */
export const seen = new Set<string>();

export function put<Value>(
  shared: SharedValue<ReadonlyMap<string, Value>>,
  id: string,
  value: Value | undefined,
): void {
  const next = new Map(shared.get());
  if (value === undefined) next.delete(id);
  else next.set(id, value);
  shared.set(next);
}
