// The lineage of dbt projects, as the index keeps it for each worktree. recall/dbt works it out.
import { sha256 } from "../platform/hash.ts";
import { batchesOf, groupBy } from "../platform/lists.ts";
import { readMeta, writeMeta } from "./meta.ts";
import { asList, type Database, LIST } from "./sqlite.ts";

export interface LineageNode {
  /** Its path; `path#name` if it is a part of that file; `source.table`; or the name of what has no file here. */
  readonly id: string;
  readonly kind: "model" | "snapshot" | "seed" | "source" | "macro";
  readonly name: string;
  /** Another name for it: a latest version's without the number, or a source table's in the names of its tests. */
  readonly alias?: string | undefined;
  readonly path: string | null;
  /** Where its file may define others too. */
  readonly lines?: readonly [number, number] | undefined;
  readonly layer: string | null;
  readonly table?: string | undefined;
  /** The package's name, or else the folder of the repository's own project. */
  readonly package?: string | undefined;
  readonly project?: string | undefined;
  /** The ids of what it selects from, and of the repository's macros that it calls. */
  readonly parents: readonly string[];
  readonly macros: readonly string[];
  /** Its calls whose target is not known. */
  readonly unknown: readonly string[];
  readonly codeHash?: string | undefined;
}

export interface LineageState {
  /** Of all the files that it was made from. */
  readonly version: string;
  /** When those were last looked at. */
  readonly checked: number;
  readonly projects: readonly string[];
  /** Where the projects keep their models and macros. */
  readonly folders: readonly string[];
  /** Their settings and manifests. */
  readonly watched: readonly string[];
  readonly faults: readonly string[];
}

export interface Lineage {
  readonly index: Database;
  readonly tree: string;
  readonly state: LineageState;
}

const STATE = "lineage:";
const BATCH = 500;

export function readState(index: Database, tree: string): LineageState | undefined {
  return readMeta(index, STATE + tree);
}

export function treesIn(index: Database): string[] {
  return index
    .column<string>("key", "SELECT key FROM meta WHERE key GLOB ?", `${STATE}*`)
    .map((key) => key.slice(STATE.length));
}

export function forgetTrees(index: Database, trees: readonly string[]): void {
  for (const tree of trees)
    index.transaction(() => {
      for (const table of ["lineage", "lineage_memos"]) index.run(`DELETE FROM ${table} WHERE tree = ?`, tree);
      index.run("DELETE FROM meta WHERE key = ?", STATE + tree);
    });
}

/** Without `nodes`, those that are there stay. Only the rows that differ are written, so that hooks are not locked out. */
export function storeLineage(index: Database, tree: string, state: LineageState, nodes?: readonly LineageNode[]): void {
  const edges = (nodes ?? []).flatMap(({ id, parents, macros }) => [...parents, ...macros].map((to) => ({ id, to })));
  const users = groupBy(edges, ({ to }) => to);
  const rowOf = (node: LineageNode): (string | null)[] => {
    const [json, children] = [JSON.stringify(node), asList(users.get(node.id)?.map(({ id }) => id) ?? [])];
    const names = [node.name, node.alias ?? node.name].map((name) => name.toLowerCase());
    return [tree, node.id, node.path, ...names, json, children, sha256(json + children).slice(0, 16)];
  };
  const hashes = nodes?.map((node) => rowOf(node).at(-1));
  index.transaction(() => {
    writeMeta(index, STATE + tree, state);
    if (!nodes) return;
    const old = new Set(index.column<string>("hash", "SELECT hash FROM lineage WHERE tree = ?", tree));
    const changed = nodes.filter((_node, at) => !old.delete(hashes?.[at] ?? ""));
    index.run(`DELETE FROM lineage WHERE tree = ? AND hash IN ${LIST}`, tree, asList(old));
    for (const batch of batchesOf(changed, BATCH)) index.insert("lineage", batch.map(rowOf));
  });
}

type Memos = Map<string, { readonly version: string; readonly json: string }>;

export function readMemos(index: Database, tree: string): Memos {
  const sql = "SELECT key, version, json FROM lineage_memos WHERE tree = ?";
  return new Map(index.all<{ key: string; version: string; json: string }>(sql, tree).map((row) => [row.key, row]));
}

export function storeMemos(index: Database, tree: string, fresh: Memos, unused: Iterable<string>): void {
  index.run(`DELETE FROM lineage_memos WHERE tree = ? AND key IN ${LIST}`, tree, asList(unused));
  const replacing = "ON CONFLICT DO UPDATE SET version = excluded.version, json = excluded.json";
  for (const batch of batchesOf([...fresh], BATCH))
    index.insert(
      "lineage_memos",
      batch.map(([key, { version, json }]) => [tree, key, version, json]),
      replacing,
    );
}

export function allNodes({ index, tree }: Lineage): LineageNode[] {
  return index.column("json(json)", "SELECT json FROM lineage WHERE tree = ? ORDER BY id", tree);
}

/** In the order of `values`. A name or an alias is in lower case. */
export function nodesBy(
  { index, tree }: Lineage,
  column: "id" | "path" | "name" | "alias",
  values: readonly string[],
): LineageNode[] {
  if (values.length === 0) return [];
  const sql = `SELECT lineage.json FROM json_each(?) AS wanted CROSS JOIN lineage ON tree = ? AND lineage.${column} = wanted.value`;
  return index.column("json(json)", sql, asList(values), tree);
}

/** The ids of what selects from these, or calls them. */
export function childrenOf({ index, tree }: Lineage, ids: readonly string[]): string[] {
  const sql = `SELECT children FROM lineage WHERE tree = ? AND id IN ${LIST}`;
  return index.column<string[]>("json(children)", sql, tree, asList(ids)).flat();
}
