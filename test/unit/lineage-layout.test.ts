import fc from "fast-check";
import { expect, test } from "vitest";
import { BOX, layOut, lineageOf } from "../../src/viewer/page/lineage-layout.ts";

const model = (id: string, layer: string, parents: string[]) => ({
  id,
  name: id,
  path: id,
  layer,
  parents,
  notes: 0,
  stale: 0,
});

test("columns run downstream, and a lineage leaves out cousins", () => {
  const models = [
    model("fct", "marts", ["a", "int"]),
    model("int", "middle", ["a"]),
    model("a", "staging", []),
    model("dim", "marts", ["a"]),
  ];
  expect(layOut(models).bands.map(({ layers }) => layers)).toEqual([["staging"], ["middle", "marts"], ["marts"]]);
  expect(lineageOf(models, "int")).toEqual(new Set(["a", "int", "fct"]));
});

test("in any graph, cycles too, no box covers another box or a lane, and every link is drawn", () => {
  const node = fc.record({
    layer: fc.constantFrom("a", "b", "c"),
    parents: fc.uniqueArray(fc.nat(14), { maxLength: 3 }),
  });
  const holds = (nodes: { layer: string; parents: number[] }[]) => {
    const models = nodes.map(({ layer, parents }, at) => model(String(at), layer, parents.map(String)));
    const { spots, links, height } = layOut(models);
    expect(spots.size).toBe(models.length);
    expect(links.length).toBe(nodes.flatMap(({ parents }) => parents.filter((at) => at < nodes.length)).length);
    const points = [...spots.values(), ...links.flatMap((link) => link.points.slice(1, -1))];
    for (const box of spots.values()) {
      expect(points.filter(({ x, y }) => x === box.x && Math.abs(y - box.y) <= BOX.height / 2)).toEqual([box]);
      expect(box.y + BOX.height / 2).toBeLessThan(height);
    }
  };
  fc.assert(fc.property(fc.array(node, { maxLength: 15, size: "max" }), holds), { seed: 7 });
});
