// Folds changes into cells. The last in an order that no clock decides wins, so the order of arrival does not matter.
import { compareText } from "../../platform/text.ts";
import { shortId } from "../../store/formats/ids.ts";
import { MASK } from "../../trust/secrets/rule.ts";
import { type Change, cellName, type Field, type Values } from "./fields.ts";

export type Filled<Name extends Field> = Change<Name> & { readonly value: Values[Name] };

/** An id starts with a time, so its random part breaks a tie first. */
export function inOrder(a: Change, b: Change): number {
  return (
    a.tick - b.tick ||
    compareText(shortId(a.event), shortId(b.event)) ||
    compareText(a.event, b.event) ||
    compareText(a.user, b.user)
  );
}

/** One task's cells, or the project's. */
export class Cells {
  readonly current = new Map<string, Change>();
  /** Every change, as it was read. One that is private and published is here twice. */
  readonly history: Change[] = [];
  readonly id: string;
  /** The change with the highest tick. */
  latest: Change | undefined;

  constructor(id: string) {
    this.id = id;
  }

  apply(change: Change): void {
    this.history.push(change);
    if (change.tick >= (this.latest?.tick ?? 0)) this.latest = change;
    const name = cellName(change);
    const held = this.current.get(name);
    const order = held ? inOrder(change, held) : 1;
    if (order > 0) this.current.set(name, change);
    else if (held && order === 0) this.current.set(name, oneOfTwoCopies(held, change));
  }

  get<Name extends Field>(field: Name, item = ""): Filled<Name> | undefined {
    const change = this.current.get(cellName({ field, item }));
    return change && holds(change, field) ? change : undefined;
  }

  value<Name extends Field>(field: Name): Values[Name] | undefined {
    return this.get(field)?.value;
  }

  items<Name extends Field>(field: Name): Filled<Name>[] {
    const found: Filled<Name>[] = [];
    for (const change of this.current.values()) if (holds(change, field)) found.push(change);
    return found.sort((a, b) => inOrder(a, b) || compareText(a.item, b.item));
  }

  /** Changes to a task whose creator is not trusted, or has purged it, make no task. */
  get exists(): boolean {
    return this.get("created") !== undefined && this.get("title") !== undefined && !this.get("deleted");
  }

  get isShared(): boolean {
    return this.get("created")?.record !== undefined;
  }
}

export function holds<Name extends Field>(change: Change, field: Name): change is Filled<Name> {
  return change.field === field && change.value !== null;
}

const TEXTS: readonly Field[] = ["slug", "title", "body", "block", "source", "entry", "link", "assignee"];

/** The writer keeps their unmasked text. Slugs are the exception, in text too, because everyone must use the same. */
function oneOfTwoCopies(a: Change, b: Change): Change {
  const [first, second] = compareText(a.record ?? "", b.record ?? "") <= 0 ? [a, b] : [b, a];
  if (first.record !== undefined || second.record === undefined) return first;
  const isOurs =
    first.value === second.value || !TEXTS.includes(first.field) || JSON.stringify(second.value).search(MASK) >= 0;
  return { ...first, record: second.record, value: isOurs ? first.value : second.value };
}
