// What lies upstream and downstream of a node, nearest first.
import { childrenOf, type Lineage, type LineageNode, nodesBy } from "../../index/lineage.ts";
import { unique } from "../../platform/lists.ts";

export interface Step {
  readonly node: LineageNode;
  /** 1 for a node that is next to the start. */
  readonly distance: number;
}

const ALL = Number.POSITIVE_INFINITY;

function walk(
  lineage: Lineage,
  start: readonly LineageNode[],
  next: (level: readonly LineageNode[]) => string[],
  most: number,
): Step[] {
  const seen = new Set(start.map(({ id }) => id));
  const steps: Step[] = [];
  for (let [level, distance] = [start, 1]; level.length > 0; distance++) {
    const ids = unique(next(level)).filter((id) => !seen.has(id));
    for (const id of ids) seen.add(id);
    level = nodesBy(lineage, "id", ids.slice(0, most - steps.length));
    for (const node of level) steps.push({ node, distance });
  }
  return steps;
}

export function upstreamOf(lineage: Lineage, start: readonly LineageNode[], most = ALL): Step[] {
  return walk(lineage, start, (level) => level.flatMap(({ parents }) => parents), most);
}

/** Those that it calls, and those that they call. */
export function macrosOf(lineage: Lineage, start: readonly LineageNode[], most = ALL): Step[] {
  return walk(lineage, start, (level) => level.flatMap(({ macros }) => macros), most);
}

/** What calls a macro is downstream of it. */
export function downstreamOf(lineage: Lineage, start: readonly LineageNode[], most = ALL): Step[] {
  const idsOf = (level: readonly LineageNode[]): string[] => level.map(({ id }) => id);
  return walk(lineage, start, (level) => childrenOf(lineage, idsOf(level)), most);
}

/** By either of their names, in any letter case. */
export function nodesNamed(lineage: Lineage, names: readonly string[]): LineageNode[] {
  const lower = unique(names.map((name) => name.toLowerCase()));
  const found = [...nodesBy(lineage, "name", lower), ...nodesBy(lineage, "alias", lower)];
  return [...new Map(found.map((node) => [node.id, node])).values()];
}

export function fullName(node: LineageNode): string {
  return node.package ? `${node.package}.${node.name}` : node.name;
}
