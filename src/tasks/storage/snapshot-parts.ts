// The maps that a snapshot is made of. All but `labels` and `keys` are by task id.
import type { Store } from "../../store/store.ts";
import type { Made } from "../model/cell-table.ts";
import type { Change } from "../model/fields.ts";
import { cachePath } from "./cache.ts";
import { byStoredRank, type StoredRow } from "./rows.ts";
import { type Marks, Shards } from "./shards.ts";
import type { Copy } from "./shared-changes.ts";
import type { StoredStub } from "./stubs.ts";
import type { Texts } from "./texts.ts";

export interface Parts {
  readonly cells: Shards<readonly StoredChange[]>;
  readonly labels: Shards<readonly string[]>;
  readonly keys: Shards<Made>;
  readonly copies: Shards<readonly Copy[]>;
  readonly open: Shards<StoredRow>;
  readonly closed: Shards<StoredRow>;
  readonly stubs: Shards<StoredStub>;
  readonly texts: Shards<Texts>;
  /** Of an open task's title, split by spaces. */
  readonly terms: Shards<string>;
}

export function partsOf(store: Store, marks: Marks): Parts {
  const folder = cachePath(store);
  return {
    cells: new Shards(folder, marks, "cells", 256),
    labels: new Shards(folder, marks, "labels", 64),
    keys: new Shards(folder, marks, "keys", 32),
    copies: new Shards(folder, marks, "copies", 32),
    open: new Shards<StoredRow>(folder, marks, "open", 64, byStoredRank),
    closed: new Shards<StoredRow>(folder, marks, "closed", 32, byStoredRank),
    stubs: new Shards<StoredStub>(folder, marks, "stubs", 32, byStoredRank),
    texts: new Shards(folder, marks, "texts", 64),
    terms: new Shards(folder, marks, "terms", 32),
  };
}

type Usual = "task" | "field" | "item" | "value" | "tick" | "at" | "event" | "user" | "own";
type StoredChange = readonly [
  Change["field"],
  string,
  Change["value"],
  number,
  number,
  string,
  string,
  0 | 1,
  Omit<Change, Usual>,
];

export function storedChange(change: Change): StoredChange {
  const { field, item, value, tick, at, event, user, own, record, seen, agent, borrowed, slugFrom } = change;
  return [field, item, value, tick, at, event, user, own ? 1 : 0, { record, seen, agent, borrowed, slugFrom }];
}

export function changeOf(task: string, [field, item, value, tick, at, event, user, own, rest]: StoredChange): Change {
  return { task, field, item, value, tick, at, event, user, own: own === 1, ...rest };
}
