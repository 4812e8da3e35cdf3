// Puts dbt models in columns by depth, so that every line runs to the right.

import type { GraphModel } from "../../api/recall/browse/models.ts";
import { groupBy, sum, unique } from "../../platform/lists.ts";

export const BOX = { width: 196, height: 36 };
const GAP = { band: 12, row: 16 };
const PADDING = { side: 18, top: 46, bottom: 6 };

/** The middle of the left side of a box, or of a lane as wide as one. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

interface Spot extends Point {
  readonly model: GraphModel;
}

interface Band {
  /** Those of its models. Layers may interleave, so they cannot decide the order. */
  readonly layers: readonly string[];
  readonly x: number;
  readonly width: number;
}

interface Layout {
  readonly bands: readonly Band[];
  /** By id, in reading order. */
  readonly spots: ReadonlyMap<string, Spot>;
  readonly links: readonly { readonly parent: string; readonly child: string; readonly points: readonly Point[] }[];
  readonly width: number;
  readonly height: number;
}

/** The longest chain of parents above each model, among these. A cycle is cut where it is first met again. */
function depthsAmong(models: readonly GraphModel[]): (model: GraphModel) => number {
  const byId = new Map(models.map((model) => [model.id, model]));
  const depths = new Map<string, number>();
  const depthOf = ({ id, parents }: GraphModel): number => {
    if (!depths.has(id)) {
      depths.set(id, 0);
      const above = parents.flatMap((parent) => (parent === id ? [] : (byId.get(parent) ?? [])));
      depths.set(id, Math.max(-1, ...above.map(depthOf)) + 1);
    }
    return depths.get(id) ?? 0;
  };
  return depthOf;
}

const mean = (numbers: readonly number[]): number => sum(numbers) / Math.max(1, numbers.length);

interface Column {
  readonly x: number;
  readonly models: readonly GraphModel[];
}

function divide(models: readonly GraphModel[]): { bands: Band[]; columns: Column[] } {
  const width = BOX.width + 2 * PADDING.side;
  const groups = [...groupBy(models, depthsAmong(models))].sort(([a], [b]) => a - b).map(([, group]) => group);
  const leftOf = (at: number): number => at * (width + GAP.band);
  return {
    bands: groups.map((group, at) => ({ layers: unique(group.map(({ layer }) => layer)), x: leftOf(at), width })),
    columns: groups.map((group, at) => ({ x: leftOf(at) + PADDING.side, models: group })),
  };
}

export function layOut(models: readonly GraphModel[]): Layout {
  const { bands, columns } = divide(models);
  const lastUse = new Map(
    columns.flatMap(({ x, models }) => models.flatMap(({ parents }) => parents.map((id) => [id, x]))),
  );
  const spots = new Map<string, Spot>();
  // Where each model's line has been so far. It gets a lane of its own past a column, or it would seem to end there.
  const trails = new Map<string, Point[]>();
  const heightOf = (id: string): number | never[] => trails.get(id)?.at(-1)?.y ?? [];
  let bottom = 0;
  for (const { x, models: members } of columns) {
    const passing = [...trails.keys()].filter((id) => (lastUse.get(id) ?? 0) > x);
    const wanted = [
      ...members.map((model) => ({ id: model.id, model, size: BOX.height, y: mean(model.parents.flatMap(heightOf)) })),
      ...passing.map((id) => ({ id, model: undefined, size: 0, y: mean([id].flatMap(heightOf)) })),
    ];
    // Each goes as near to where it comes from as there is room, so that few lines cross.
    let free = PADDING.top;
    for (const { id, model, size, y: wish } of wanted.sort((a, b) => a.y - b.y)) {
      const y = Math.max(free + size / 2, Math.round(wish));
      if (model) spots.set(id, { model, x, y });
      trails.set(id, [...(trails.get(id) ?? []), { x, y }]);
      free = y + size / 2 + GAP.row;
      bottom = Math.max(bottom, free);
    }
  }
  const links = [...spots].flatMap(([child, { model, ...end }]) =>
    model.parents.flatMap((parent) => {
      const [start, ...lanes] = trails.get(parent) ?? [];
      return start ? [{ parent, child, points: [start, ...lanes.filter(({ x }) => x < end.x), end] }] : [];
    }),
  );
  return {
    bands,
    spots,
    links,
    width: sum(bands.map(({ width }) => width + GAP.band)) - GAP.band,
    height: bottom + PADDING.bottom,
  };
}

/** A model, all that it is built from, and all that is built from it. */
export function lineageOf(models: readonly GraphModel[], id: string): Set<string> {
  const links = models.flatMap((model) => model.parents.map((parent) => ({ parent, child: model.id })));
  const reach = (from: "parent" | "child", to: "parent" | "child"): Set<string> => {
    const steps = groupBy(links, (link) => link[from]);
    const reached = new Set([id]);
    for (const one of reached) for (const link of steps.get(one) ?? []) reached.add(link[to]);
    return reached;
  };
  return new Set([...reach("child", "parent"), ...reach("parent", "child")]);
}
