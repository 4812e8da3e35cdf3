// How much of a manifest is still true of the files.
import { posix } from "node:path";
import { isRepoPath } from "../../../store/paths/repo-path.ts";
import type { Definition } from "./definitions.ts";
import type { Files } from "./files.ts";
import type { Manifest, ManifestEntry } from "./manifest.ts";
import { layerByName, type Project, withPackages } from "./projects.ts";

interface Answer {
  readonly parents: readonly Definition[];
  readonly macros: readonly Definition[];
  /** False if its own file is as it was, but a macro, a variable or a parent is not. */
  readonly isSure: boolean;
}

export interface Answers {
  /** What dbt found and the files do not show, such as the models of a package that is not here. */
  readonly extra: readonly Definition[];
  /** Undefined if dbt has not seen it as it is. `macros` are all that it calls, at any depth. */
  about(definition: Definition, macros: readonly Definition[]): Answer | undefined;
}

function identityOf(one: Definition | ManifestEntry): string {
  return [one.kind, one.package, one.source, one.name, one.version].join(" ");
}

export function answersOf(
  { entries, written }: Manifest,
  root: Project,
  projects: readonly Project[],
  defined: readonly Definition[],
  files: Files,
): Answers {
  const visible = [...withPackages(root), ...projects.filter(({ isInstalled }) => !isInstalled)];
  const byName = new Map(visible.toReversed().map((project) => [project.name, project]));
  const packages = new Set(Object.values(entries).map((entry) => entry.package));
  const byIdentity = new Map<string, Definition>();
  const byPath = new Map<string | null, Definition>();
  for (const one of defined.filter(
    (other) => packages.has(other.package) && byName.get(other.package) === other.project,
  )) {
    byIdentity.set(identityOf(one), one).set(`${identityOf(one)} ${one.path}`, one);
    if (!one.lines) byPath.set(one.path, one);
  }
  const extra: Definition[] = [];
  const definitionOf = (entry: ManifestEntry): Definition | undefined => {
    const project = byName.get(entry.package);
    const path = project ? posix.join(project.folder, entry.file) : null;
    const known = byIdentity.get(`${identityOf(entry)} ${path}`) ?? byIdentity.get(identityOf(entry));
    if (known || entry.kind === "macro") return known;
    if (path !== null && (!isRepoPath(path) || !files.versionOf(path) || byPath.has(path))) return byPath.get(path);
    if (path !== null && files.isNewerThan(path, written)) return undefined;
    const layer = entry.source ? "source" : project ? (layerByName(entry.name) ?? null) : "package";
    extra.push({ ...entry, project, path, layer });
    return extra.at(-1);
  };
  const definitions = new Map(Object.entries(entries).map(([id, entry]) => [id, definitionOf(entry)]));
  const entryOf = new Map([...definitions].map(([id, definition]) => [definition, entries[id]]));

  // A checkout gives old files new times, so time decides only where the content cannot.
  const isAsSeen = (one: Definition): boolean => {
    const entry = entryOf.get(one);
    if (!entry) return false;
    if (one.path === null || (entry.checksum && entry.checksum === one.checksum)) return true;
    return entry.code && one.code ? entry.code === one.code : !files.isNewerThan(one.path, written);
  };
  const hasNewSettings = files.isNewerThan(root.settings[0] ?? "", written);
  return {
    extra,
    about(definition, macros) {
      if (!isAsSeen(definition)) return undefined;
      const needs = entryOf.get(definition)?.needs ?? [];
      const found = needs.flatMap((id) => definitions.get(id) ?? []);
      const isThere = (id: string): boolean =>
        !Object.hasOwn(entries, id) ||
        entries[id]?.kind === "macro" ||
        (definitions.get(id) !== undefined && definitions.get(id)?.isLatest === entries[id]?.isLatest);
      const readsVariables = [definition, ...macros].some(({ called }) => called?.includes("var"));
      return {
        parents: found.filter(({ kind }) => kind !== "macro"),
        macros: found.filter(({ kind }) => kind === "macro"),
        isSure: needs.every(isThere) && macros.every(isAsSeen) && !(hasNewSettings && readsVariables),
      };
    },
  };
}
