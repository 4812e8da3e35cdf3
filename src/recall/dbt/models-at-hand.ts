// Which nodes of the index's lineage a hook's files, prompt or failed command are about.
import { posix } from "node:path";
import { readWorkFile } from "../../anchors/fingerprints/edits.ts";
import type { Repository } from "../../git/repository.ts";
import { type Lineage, type LineageNode, nodesBy } from "../../index/lineage.ts";
import { unique } from "../../platform/lists.ts";
import { isRepoPath, isWithin } from "../../store/paths/repo-path.ts";
import type { Mentions } from "../rank/mentions.ts";
import { type Call, codeHash, codeIn, namesCalledIn, plainCallsIn } from "./calls.ts";
import type { FailedRun, Failure } from "./failures.ts";
import { nodesNamed } from "./walk.ts";

export function textAt(repo: Repository, path: string | null): string {
  return (path && isRepoPath(path) && readWorkFile(repo, path)?.text) || "";
}

export function isModel({ kind, project }: LineageNode): boolean {
  return project !== undefined && (kind === "model" || kind === "snapshot");
}

/** The innermost project that holds a path. */
function projectAt({ state }: Lineage, path: string): string | undefined {
  return state.projects.filter((folder) => isWithin(path, folder)).sort((a, b) => b.length - a.length)[0];
}

function nodesCalled(lineage: Lineage, calls: readonly Call[], project: string | undefined): LineageNode[] {
  return calls.flatMap(({ name, source, version, package: owner }) => {
    const named = nodesNamed(lineage, [source ? `${source}.${name}` : version ? `${name}_v${version}` : name]);
    const tables = named.filter(
      (node) => node.kind !== "macro" && !node.table === !source && (!owner || node.package === owner),
    );
    return tables.find((node) => node.project === project) ?? tables.find((node) => node.package || node.table) ?? [];
  });
}

/**
 * The models in a file, and whether the index is behind it. Until it has caught up, the names that the file's calls
 * spell out are looked up, so that the edit which adds a `ref` already brings that model's notes.
 */
export function modelsIn(
  repo: Repository,
  lineage: Lineage,
  path: string,
): { models: LineageNode[]; isBehind: boolean } {
  const nodes = nodesBy(lineage, "path", [path]);
  const models = nodes.filter(isModel);
  const [known] = models;
  const isNew = nodes.length === 0 && lineage.state.folders.some((folder) => isWithin(path, folder));
  if (!/\.(?:sql|py)$/i.test(path) || !(isNew || known?.codeHash)) return { models, isBehind: true };
  const text = textAt(repo, path);
  if (known?.codeHash === codeHash(path, text)) return { models, isBehind: false };
  const code = codeIn(path, text);
  const calls = plainCallsIn(code);
  const project = known?.project ?? projectAt(lineage, path);
  const isAllPlain = !known?.macros.length && calls.length === code.match(/\b(?:ref|source)\s*\(/g)?.length;
  const parents = [
    ...nodesCalled(lineage, calls, project).map(({ id }) => id),
    ...((!isAllPlain && known?.parents) || []),
  ];
  const macros = nodesNamed(
    lineage,
    namesCalledIn(code).map((name) => name.slice(name.indexOf(".") + 1)),
  ).filter((node) => node.kind === "macro" && (node.project === project || known?.macros.includes(node.id)));
  const fresh = {
    id: path,
    kind: "model",
    name: posix.parse(path).name,
    path,
    layer: null,
    unknown: [],
    project,
  } as const;
  return { models: [{ ...fresh, ...known, parents, macros: macros.map(({ id }) => id) }], isBehind: true };
}

const MOST_WORDS = 300;

/** `loosely` are those whose name is an ordinary word, which may have been meant as one. */
export function modelsNamedIn(
  lineage: Lineage,
  mentions: Mentions,
): { plainly: LineageNode[]; loosely: LineageNode[] } {
  const named = (names: readonly string[]): LineageNode[] =>
    nodesNamed(lineage, names.slice(0, MOST_WORDS)).filter(isModel);
  const files = mentions.paths.filter((path) => /\.(?:sql|py)$/i.test(path));
  const isMeant = ({ path }: LineageNode): boolean =>
    files.some((file) => `/${path}`.endsWith(`/${file}`) || file.endsWith(`/${path}`));
  const byPath = named(files.map((file) => posix.parse(file).name)).filter(isMeant);
  // The name of a file that was given with its folder does not mean its namesakes too.
  const byName = named([...mentions.names, ...mentions.called]).filter(
    ({ name }) => !byPath.some((model) => model.name === name),
  );
  return { plainly: [...byPath, ...byName], loosely: named(mentions.words) };
}

/** For a test, what it tests. */
export function nodesFailed(repo: Repository, lineage: Lineage, { failures, folder }: FailedRun): LineageNode[] {
  const here = projectAt(lineage, folder);
  const projects = unique([...(here ? [here] : []), ...lineage.state.projects]);
  const found = failures.flatMap((failure) => {
    const { name, isTest, file = isTest ? `tests/${name}.sql` : "" } = failure;
    const texts = projects.map((project) => ({ project, text: textAt(repo, file && posix.join(project, file)) }));
    const { project = here, text = "" } = texts.find((one) => one.text) ?? {};
    if (isTest && /\.sql$/i.test(file) && text) return nodesCalled(lineage, plainCallsIn(codeIn(file, text)), project);
    const names = isTest ? namesTested(failure, text) : [name];
    const isModelTest = names.every((one) => !one.includes(".")) && !name.startsWith("source_");
    const nodes = nodesNamed(lineage, names).filter(
      ({ kind, path, table }) => path && kind !== "macro" && (!table || (isTest && !isModelTest)),
    );
    const isCalled = (node: LineageNode, one: string): boolean =>
      [node.name, node.alias].some((its) => its?.toLowerCase() === one.toLowerCase());
    const meant = names.map((one) => nodes.filter((node) => isCalled(node, one))).find(({ length }) => length > 0);
    const ofKind = meant?.filter(({ table }) => table || !name.startsWith("source_"));
    return ofKind?.find((node) => node.project === project) ?? ofKind?.[0] ?? meant?.[0] ?? [];
  });
  return [...new Map(found.map((node) => [node.id, node])).values()];
}

const MOST_PARTS = 24;

/** The likeliest first. dbt calls a test `<test>_<model>_<column>`, unless its YAML gives it a name. */
function namesTested({ name }: Failure, yaml: string): string[] {
  const entries = [...yaml.matchAll(/^([ \t-]*)(name|model)\s*:\s*["']?(\w+)/gm)].map(
    ([, indent = "", key, value = ""]) => ({
      depth: indent.length,
      key,
      value,
    }),
  );
  const at = entries.findIndex(({ value }) => value === name);
  const around: typeof entries = [];
  for (const entry of entries.slice(0, at + 1).reverse())
    if (entry.depth < (around[0]?.depth ?? Number.POSITIVE_INFINITY)) around.unshift(entry);
  const [first, second] = around.map(({ value }) => value);
  const unitTested = entries[at + 1]?.key === "model" ? entries[at + 1]?.value : undefined;
  if (first) return [unitTested ?? `${first}.${second}`, first];
  const parts = name.split("_").slice(0, MOST_PARTS);
  const stretches = parts.flatMap((_part, start) =>
    start === 0 ? [] : parts.slice(start).map((_other, cut) => parts.slice(start, parts.length - cut).join("_")),
  );
  const isDescribed = (stretch: string): number => Number(entries.some(({ value }) => value === stretch));
  return name.startsWith("source_") ? stretches : stretches.sort((a, b) => isDescribed(b) - isDescribed(a));
}
