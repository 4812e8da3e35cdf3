// The dbt projects of a repository: their folders, their variables, and which of them are packages of which.
import { posix } from "node:path";
import { isObject } from "../../../platform/json.ts";
import { unique } from "../../../platform/lists.ts";
import { snakeCase } from "../../../platform/text.ts";
import { isRepoPath, isWithin } from "../../../store/paths/repo-path.ts";
import { isUndeclaredModel, PROJECT_FILE } from "../model-files.ts";
import type { Files } from "./files.ts";
import { listed, readYaml, wordOf } from "./yaml.ts";

/** The usual folders, and the keys that name others. A second key is from before dbt 1.0. */
const FOLDER_KEYS = {
  models: ["model_paths", "source_paths"],
  snapshots: ["snapshot_paths"],
  seeds: ["seed_paths", "data_paths"],
  macros: ["macro_paths"],
};

export interface ProjectFile {
  readonly path: string;
  /** Which of the project's folders it lies in. */
  readonly role: keyof typeof FOLDER_KEYS;
  readonly layer: string | null;
}

export interface Project {
  readonly name: string;
  readonly folder: string;
  /** The files that say what it is, whether or not they exist. */
  readonly settings: readonly string[];
  readonly folders: readonly string[];
  readonly files: readonly ProjectFile[];
  readonly vars: Readonly<Record<string, unknown>>;
  readonly manifest: string;
  /** `dbt deps` put it there. */
  readonly isInstalled: boolean;
  readonly packages: Project[];
  readonly fault: string | undefined;
}

const INSTALLED = /(?:^|\/)dbt_(?:packages|modules|internal_packages)\//;

const LAYER_BY_PREFIX = new Map([
  ["stg", "staging"],
  ["int", "intermediate"],
  ["fct", "marts"],
  ["dim", "marts"],
]);

export function layerByName(name: string): string | undefined {
  return LAYER_BY_PREFIX.get(name.toLowerCase().split("_")[0] ?? "");
}

/** Without a dbt_project.yml, SQL under `models/` at the top still counts. */
export function projectFolders(files: Files): string[] {
  const declared = files.paths.filter(
    (path) => posix.basename(path) === PROJECT_FILE && !INSTALLED.test(path) && files.versionOf(path),
  );
  return declared.length > 0 ? unique(declared.map(posix.dirname)) : files.paths.some(isUndeclaredModel) ? ["."] : [];
}

/** With their installed packages. */
export function findProjects(files: Files): Project[] {
  const own = projectFolders(files).map((folder) => readProject(files, folder, false));
  if (own[0]?.project.folder === "." && !files.versionOf(PROJECT_FILE)) {
    const { project } = own[0];
    return [{ ...project, files: project.files.filter(({ path }) => !/\.py$/i.test(path)), fault: undefined }];
  }
  const installed = own.flatMap(({ project, localFolders, installFolder }) => {
    const local = own.filter((other) => other.project !== project && localFolders.includes(other.project.folder));
    const found = files
      .ignoredIn(installFolder, false)
      .map((folder) => readProject(files, folder, true).project)
      .filter(({ name, fault }) => !fault && !local.some((other) => other.project.name === name));
    project.packages.push(...local.map((other) => other.project), ...found);
    return found;
  });
  return [...own.map(({ project }) => project), ...installed];
}

interface Read {
  readonly project: Project;
  readonly localFolders: readonly string[];
  readonly installFolder: string;
}

function readProject(files: Files, folder: string, isInstalled: boolean): Read {
  const within = (path: string): string => posix.join(folder, path.trim().replaceAll("\\", "/"), ".");
  const [file, ...packageLists] = [within(PROJECT_FILE), within("packages.yml"), within("dependencies.yml")];
  const { value, fault = isObject(value) ? undefined : "it is not UTF-8 text with keys" } = readYaml(
    files.textOf(file),
  );
  const settings = new Map(Object.entries(isObject(value) ? value : {}).map(([key, item]) => [snakeCase(key), item]));
  const foldersOf = (keys: readonly string[], usual: string): string[] => {
    const named = keys.flatMap((key) => settings.get(key) ?? []).flatMap((one) => wordOf(one) ?? []);
    // A folder outside the repository is never read, and one named by Jinja cannot be known.
    const usable = named.filter((one) => !one.includes("{{") && isRepoPath(within(one)));
    return (usable.length > 0 ? usable : [usual]).map(within);
  };
  const roots = (Object.keys(FOLDER_KEYS) as ProjectFile["role"][]).flatMap((role) =>
    foldersOf(FOLDER_KEYS[role], role).map((root) => ({ role, root })),
  );
  const paths = isInstalled ? roots.flatMap(({ root }) => files.ignoredIn(root, true)) : files.paths;
  const vars = settings.get("vars");
  const project: Project = {
    name: wordOf(settings.get("name")) ?? posix.basename(folder),
    folder,
    settings: [file, ...packageLists],
    folders: roots.map(({ root }) => root),
    files: unique(paths).flatMap((path) => projectFile(path, roots) ?? []),
    vars: isObject(vars) ? vars : {},
    manifest: `${foldersOf(["target_path"], "target")[0]}/manifest.json`,
    isInstalled,
    packages: [],
    fault: fault && `${file} cannot be read (${fault}), so some models may be missed.`,
  };
  const packages = packageLists.flatMap((list) => listed(readYaml(files.textOf(list)).value, "packages"));
  return {
    project,
    // A package may also be fetched from a folder of this very repository.
    localFolders: packages.map(([, { local, subdirectory }]) =>
      typeof local === "string" ? within(local) : typeof subdirectory === "string" ? posix.join(subdirectory, ".") : "",
    ),
    installFolder: foldersOf(["packages_install_path"], "dbt_packages")[0] ?? "",
  };
}

const ENDINGS = {
  models: /\.(?:sql|py|ya?ml)$/i,
  snapshots: /\.(?:sql|ya?ml)$/i,
  seeds: /\.(?:csv|ya?ml)$/i,
  macros: /\.sql$/i,
};

function projectFile(
  path: string,
  roots: readonly { role: ProjectFile["role"]; root: string }[],
): ProjectFile | undefined {
  // One folder may lie in another, and the inner one decides.
  const [found] = roots
    .filter(({ role, root }) => isWithin(path, root) && ENDINGS[role].test(path))
    .sort((a, b) => b.root.length - a.root.length);
  if (!found) return undefined;
  const { role, root } = found;
  const [subfolder, below] = (root === "." ? path : path.slice(root.length + 1)).split("/");
  const byFolder = role === "models" ? (below ? subfolder : undefined) : role;
  return { path, role, layer: layerByName(posix.parse(path).name) ?? byFolder ?? null };
}

/** The project that dbt runs to build this one: the only one that has it as a package, or else itself. */
export function rootOf(project: Project, all: readonly Project[]): Project {
  const [user, other] = all.filter(({ packages }) => packages.includes(project));
  return user && !other ? user : project;
}

/** A root and its packages, and theirs. */
export function withPackages(root: Project): Project[] {
  const found = new Set([root]);
  for (const { packages } of found) for (const one of packages) found.add(one);
  return [...found];
}
