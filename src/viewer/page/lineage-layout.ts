// Puts dbt models in a band for each layer, upstream on the left.
import { groupBy, sum } from "../../platform/lists.ts";
import type { GraphModel } from "../../recall/browse/model-graph.ts";

export const BOX = { width: 196, height: 36 };
const GAP = { column: 44, band: 12, row: 12 };
const PADDING = { side: 18, top: 46, bottom: 18 };

export interface Spot {
  readonly model: GraphModel;
  readonly x: number;
  readonly y: number;
}

export interface Layout {
  readonly bands: readonly { readonly layer: string; readonly x: number; readonly width: number }[];
  /** By id, in reading order. */
  readonly spots: ReadonlyMap<string, Spot>;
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

export function layOut(models: readonly GraphModel[]): Layout {
  const depthOf = depthsAmong(models);
  const layers = [...groupBy(models, ({ layer }) => layer)].sort(
    ([, a], [, b]) => mean(a.map(depthOf)) - mean(b.map(depthOf)),
  );
  const spots = new Map<string, Spot>();
  const parentsHeight = ({ parents }: GraphModel): number => mean(parents.flatMap((id) => spots.get(id)?.y ?? []));
  let [left, bottom] = [0, 0];
  const bands = layers.map(([layer, members]) => {
    const columns = [...groupBy(members, depthsAmong(members))].sort(([a], [b]) => a - b);
    columns.forEach(([, column], at) => {
      const x = left + PADDING.side + at * (BOX.width + GAP.column);
      // Each goes as near to its parents as there is room, so that few lines cross.
      const wanted = column.map((model) => ({ model, y: parentsHeight(model) })).sort((a, b) => a.y - b.y);
      let free = PADDING.top;
      for (const { model, y } of wanted) {
        free = Math.max(free, Math.round(y));
        spots.set(model.id, { model, x, y: free });
        bottom = Math.max(bottom, free + BOX.height);
        free += BOX.height + GAP.row;
      }
    });
    const band = { layer, x: left, width: 2 * PADDING.side + columns.length * (BOX.width + GAP.column) - GAP.column };
    left += band.width + GAP.band;
    return band;
  });
  return { bands, spots, width: left - GAP.band, height: bottom + PADDING.bottom };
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
