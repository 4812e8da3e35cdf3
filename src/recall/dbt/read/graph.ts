// The lineage of all projects: from a manifest where it is still true of the files, and otherwise from the files.
import { join, posix } from "node:path";
import type { Repository } from "../../../git/repository.ts";
import type { LineageNode } from "../../../index/lineage.ts";
import { sha256 } from "../../../platform/hash.ts";
import { groupBy, unique } from "../../../platform/lists.ts";
import { stampOf } from "../../../platform/stamp.ts";
import type { Call } from "../calls.ts";
import { type Definition, definitionsOf, type Memo } from "./definitions.ts";
import type { Files } from "./files.ts";
import { type Answers, answersOf } from "./from-manifest.ts";
import { readManifest } from "./manifest.ts";
import { type Catalogue, catalogueOf, Names } from "./names.ts";
import { type Project, rootOf } from "./projects.ts";
import { modelRenderer, type Rendered } from "./render-model.ts";

interface Links {
  readonly parents: readonly Definition[];
  readonly macros: readonly Definition[];
  readonly unknown: readonly string[];
}

const NO_LINKS: Links = { parents: [], macros: [], unknown: [] };

export function buildGraph(
  repo: Repository,
  files: Files,
  projects: readonly Project[],
  memo: Memo,
): { nodes: LineageNode[]; faults: string[] } {
  const read = projects.map((project) => definitionsOf(project, files, memo));
  const defined = read.flatMap(({ all }) => all);
  const faults = [...projects.flatMap(({ fault }) => fault ?? []), ...read.flatMap((one) => one.faults)];
  const answers = new Map<Project, Answers>();
  for (const project of projects.filter(({ isInstalled }) => !isInstalled)) {
    const location = join(repo.root, project.manifest);
    const version = stampOf([location]) ?? `just written ${Date.now()}`;
    if (version === "-") continue;
    const manifest = memo(`manifest ${project.manifest}`, version, () => readManifest(location, repo.deadline));
    if (!manifest.fault) answers.set(project, answersOf(manifest, project, projects, defined, files));
    else
      faults.push(`${project.manifest} cannot be read (${manifest.fault}), so lineage comes from the models' files.`);
  }
  const linker = new Linker(files, projects, catalogueOf(defined), answers, memo);
  const own = [...defined, ...[...answers.values()].flatMap(({ extra }) => extra)].filter(
    ({ project }) => project && !project.isInstalled,
  );
  // A package's model is in the graph only if one of ours is built from it.
  const links = new Map<Definition, Links>(own.map((definition) => [definition, NO_LINKS]));
  for (const definition of links.keys()) {
    const found = definition.source ? NO_LINKS : linker.linksOf(definition);
    links.set(definition, found);
    for (const parent of found.parents) if (!links.has(parent)) links.set(parent, NO_LINKS);
  }
  return { nodes: nodesOf(links), faults: unique(faults) };
}

class Linker {
  readonly #names = new Map<Project, { names: Names; settings: string }>();
  readonly #macros = new Map<Definition, Definition[]>();
  readonly #render: ReturnType<typeof modelRenderer>;

  constructor(
    readonly files: Files,
    readonly projects: readonly Project[],
    readonly catalogue: Catalogue,
    readonly answers: ReadonlyMap<Project, Answers>,
    readonly memo: Memo,
  ) {
    this.#render = modelRenderer(files);
  }

  linksOf(definition: Definition): Links {
    const { project, kind } = definition;
    const manifests = project
      ? [this.answers.get(project), this.answers.get(rootOf(project, this.projects))]
      : this.answers.values();
    const answer = [...manifests].map((one) => one?.about(definition, this.#allMacros(definition))).find(Boolean);
    const macros = unique([...this.#macrosOf(definition), ...(answer?.macros ?? [])]);
    if (kind !== "model" && kind !== "snapshot") return { parents: [], macros, unknown: [] };
    if (answer?.isSure || !project) return { parents: answer?.parents ?? [], macros, unknown: [] };
    const { calls, unknown } = this.#rendered(definition, project);
    const parents = calls.map((call) => this.#targetOf(call, project));
    // Where the files cannot tell, dbt's last answer is the best that there is.
    if (answer && unknown.length > 0) return { parents: [...parents, ...answer.parents], macros, unknown: [] };
    return { parents, macros, unknown };
  }

  #namesIn(project: Project): { names: Names; settings: string } {
    const known = this.#names.get(project);
    if (known) return known;
    const root = rootOf(project, this.projects);
    const extra = (this.answers.get(project) ?? this.answers.get(root))?.extra ?? [];
    const names = new Names(project, this.projects, [this.catalogue, catalogueOf(extra)]);
    const settings = [root, project].map((one) => this.files.versionOf(one.settings[0] ?? "")).join();
    this.#names.set(project, { names, settings });
    return { names, settings };
  }

  #macrosOf(definition: Definition): Definition[] {
    const { project, called = [] } = definition;
    const macros =
      this.#macros.get(definition) ??
      (project ? called.flatMap((name) => this.#namesIn(project).names.macros(name, project)) : []);
    this.#macros.set(definition, macros);
    return macros;
  }

  #allMacros(definition: Definition): Definition[] {
    const found = new Set(this.#macrosOf(definition));
    for (const macro of found) for (const other of this.#macrosOf(macro)) found.add(other);
    return [...found];
  }

  #rendered(model: Definition, project: Project): Rendered {
    const { names, settings } = this.#namesIn(project);
    const inputs = [
      this.files.versionOf(model.path ?? ""),
      settings,
      ...this.#allMacros(model).map(({ code }) => code),
    ];
    const key = `calls ${project.folder} ${model.path} ${model.name}`;
    return this.memo(key, sha256(inputs.join()).slice(0, 16), () => this.#render(model, names));
  }

  #targetOf(call: Call, project: Project): Definition {
    const found = this.#namesIn(project).names.tables(call);
    const isEnabled = (one: Definition): boolean =>
      !one.project || !one.codeHash || !this.#rendered(one, one.project).isDisabled;
    const { name, source, version, package: owner = "" } = call;
    const layer = source ? "source" : owner && owner !== project.name ? "package" : null;
    const missing = {
      kind: source ? "source" : "model",
      name,
      source,
      version,
      package: layer ? owner : "",
      layer,
    } as const;
    return (found.length > 1 ? found.find(isEnabled) : undefined) ?? found[0] ?? { ...missing, path: null };
  }
}

function nameOf({ name, source, version }: Definition): string {
  return source ? `${source}.${name}` : version ? `${name}_v${version}` : name;
}

/** Projects that share a folder each define what is in it, and those definitions make one node. */
function nodesOf(links: ReadonlyMap<Definition, Links>): LineageNode[] {
  const sources = groupBy(links.keys(), (one) => one.source && nameOf(one));
  const newId = (one: Definition): string => {
    const [name, { path, source, lines }] = [nameOf(one), one];
    if (source && sources.get(name)?.every((other) => other.path === path)) return name;
    if (path === null) return one.package && !source ? `${one.package}.${name}` : name;
    return lines || source ? `${path}#${name}` : path;
  };
  const ids = new Map([...links.keys()].map((one) => [one, newId(one)]));
  const idOf = (one: Definition): string => ids.get(one) ?? "";
  return [...groupBy(links.keys(), idOf)].flatMap(([id, same]) => {
    const [first] = same;
    if (!first) return [];
    const { kind, path, layer, lines, source, codeHash, project } = first;
    const all = same.flatMap((one) => links.get(one) ?? []);
    const idsOf = (list: readonly Definition[]): string[] => unique(list.map(idOf)).filter((other) => other !== id);
    const isOurs = project?.isInstalled === false;
    const stem = kind === "model" && path ? posix.parse(path).name : undefined;
    return {
      ...{ id, kind, name: nameOf(first), path, layer, lines, codeHash },
      alias: source ? `${source}_${first.name}` : first.isLatest ? first.name : stem,
      table: source && first.name,
      package: (!isOurs && !source && first.package) || undefined,
      project: isOurs ? project.folder : undefined,
      parents: idsOf(all.flatMap(({ parents }) => parents)),
      macros: idsOf(all.flatMap(({ macros }) => macros).filter((macro) => links.has(macro))),
      unknown: unique(all.flatMap(({ unknown }) => unknown)),
    };
  });
}
