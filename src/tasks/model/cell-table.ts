// The cells of every task, and those of the project. On top of saved ones, it reads only those that are asked for.
import { unique } from "../../platform/lists.ts";
import { Cells } from "./cells.ts";
import { type Change, PROJECT } from "./fields.ts";
import { labelsOf } from "./labels.ts";

/** The value of one of the project's `key` cells. */
export type Made = readonly [tick: number, value: string | null];

interface SavedCells {
  readonly lastTick: number;
  ids(): readonly string[];
  changesOf(id: string): readonly Change[] | undefined;
  labelled(label: string): readonly string[];
  made(key: string): Made | undefined;
}

interface Unsaved {
  /** Erased ones too. */
  readonly cells: Set<Cells>;
  readonly labels: Map<string, Set<string>>;
  readonly keys: Map<string, Made>;
}

/** No team counts this far. A higher tick is followed within its own task only, so it cannot use up the others' room. */
const PLAUSIBLE_TICK = 2 ** 40;

function nothingUnsaved(): Unsaved {
  return { cells: new Set(), labels: new Map(), keys: new Map() };
}

export class CellTable {
  /** Undefined for one that is known not to be there. */
  readonly #read = new Map<string, Cells | undefined>();
  readonly #saved: SavedCells | undefined;
  #unsaved = nothingUnsaved();
  lastTick: number;

  constructor(saved?: SavedCells) {
    this.#saved = saved;
    this.lastTick = saved?.lastTick ?? 0;
  }

  /** Its inbox, summaries and own activity. */
  get project(): Cells {
    return this.cellsOf(PROJECT);
  }

  apply(changes: Iterable<Change>): void {
    const { cells: changed, labels, keys } = this.#unsaved;
    for (const change of changes) {
      const { task, field, item, value, tick } = change;
      if (tick > this.lastTick && tick < PLAUSIBLE_TICK) this.lastTick = tick;
      // An import leaves several keys for each task, so they are kept apart from what the inbox needs.
      if (field === "key") {
        if (tick >= (keys.get(item)?.[0] ?? 0)) keys.set(item, [tick, typeof value === "string" ? value : null]);
        continue;
      }
      const cells = this.cellsOf(task);
      cells.apply(change);
      changed.add(cells);
      for (const label of labelsOf(change)) labels.set(label, (labels.get(label) ?? new Set<string>()).add(task));
    }
  }

  erase(task: Cells): void {
    this.#read.set(task.id, undefined);
    this.#unsaved.cells.add(task);
  }

  /** The caller must add them to the saved ones. */
  takeUnsaved(): Unsaved {
    const unsaved = this.#unsaved;
    this.#unsaved = nothingUnsaved();
    return unsaved;
  }

  made(key: string): string | undefined {
    return (this.#unsaved.keys.get(key) ?? this.#saved?.made(key))?.[1] ?? undefined;
  }

  /** A deleted task's too. */
  get(id: string): Cells | undefined {
    const known = this.#read.get(id);
    if (known || this.#read.has(id)) return known;
    const changes = this.#saved?.changesOf(id);
    const cells = changes && new Cells(id);
    for (const change of changes ?? []) cells?.apply(change);
    this.#read.set(id, cells);
    return cells;
  }

  cellsOf(id: string): Cells {
    let cells = this.get(id);
    if (!cells) {
      cells = new Cells(id);
      this.#read.set(id, cells);
    }
    return cells;
  }

  find(id: string | undefined): Cells | undefined {
    const cells = id === undefined ? undefined : this.get(id);
    return cells?.exists ? cells : undefined;
  }

  /** The tasks that have, or once had, a label. */
  labelled(label: string): Cells[] {
    return this.everLabelled(label).filter((cells) => cells.exists);
  }

  /** Deleted ones too. */
  everLabelled(label: string): Cells[] {
    const ids = unique([...(this.#saved?.labelled(label) ?? []), ...(this.#unsaved.labels.get(label) ?? [])]);
    return ids.flatMap((id) => this.get(id) ?? []);
  }

  /** Deleted ones too. It costs as much as the backlog is large. */
  all(): Cells[] {
    const ids = unique([...(this.#saved?.ids() ?? []), ...this.#read.keys()]);
    return ids.flatMap((id) => (id === PROJECT ? undefined : this.get(id)) ?? []);
  }

  living(): Cells[] {
    return this.all().filter((cells) => cells.exists);
  }
}
