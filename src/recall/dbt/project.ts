// The models of the dbt projects in a repository, known from their files alone.
import { posix } from "node:path";
import { readWorkFile } from "../../anchors/edits.ts";
import type { Repository } from "../../git/repository.ts";
import { isObject } from "../../platform/json.ts";
import { isWithin } from "../../store/repo-path.ts";
import { readProjectYaml } from "./yaml.ts";

export interface Model {
  readonly name: string;
  readonly path: string;
  readonly layer: string | null;
  /** The folder of its project. */
  readonly project: string;
}

export interface DbtProject {
  readonly models: readonly Model[];
  /** The YAML files in which sources may be declared. */
  readonly schemaFiles: readonly string[];
}

const LAYER_BY_PREFIX = new Map([
  ["stg", "staging"],
  ["int", "intermediate"],
  ["fct", "marts"],
  ["dim", "marts"],
]);

/** The keys of dbt_project.yml that name folders of things that `ref()` can mean, with their defaults. */
const FOLDER_KEYS = { "model-paths": "models", "snapshot-paths": "snapshots", "seed-paths": "seeds" };

export function textOf(repo: Repository, path: string): string {
  return readWorkFile(repo, path)?.text ?? "";
}

/** Without a dbt_project.yml, SQL under `models/` at the top still counts. Any other repository has no models. */
export function findDbtProject(repo: Repository, files: readonly string[]): DbtProject {
  const declared = files.filter(
    (file) => posix.basename(file) === "dbt_project.yml" && !/(?:^|\/)dbt_packages\//.test(file),
  );
  const roots = (declared.length > 0 ? declared : ["dbt_project.yml"]).flatMap((file) => {
    const settings = readProjectYaml(textOf(repo, file));
    return Object.entries(FOLDER_KEYS).flatMap(([key, usual]) => {
      const named = isObject(settings)
        ? [settings[key] ?? []].flat().filter((folder) => typeof folder === "string")
        : [];
      const project = posix.dirname(file);
      return (named.length > 0 ? named : [usual]).map((folder) => ({
        project,
        usual,
        folder: posix.join(project, folder, "."),
      }));
    });
  });
  const rootOf = (file: string): (typeof roots)[number] | undefined =>
    roots.find(({ folder }) => isWithin(file, folder));
  const models = files.flatMap((path) => {
    const root = rootOf(path);
    const ending = root?.usual === "seeds" ? /\.csv$/i : declared.length > 0 ? /\.(?:sql|py)$/i : /\.sql$/i;
    if (!root || !ending.test(path)) return [];
    const { name } = posix.parse(path);
    const [subfolder, below] = posix.relative(root.folder, path).split("/");
    const byFolder = root.usual === "models" ? (below ? subfolder : undefined) : root.usual;
    return [
      {
        name,
        path,
        project: root.project,
        layer: LAYER_BY_PREFIX.get(name.toLowerCase().split("_")[0] ?? "") ?? byFolder ?? null,
      },
    ];
  });
  return { models, schemaFiles: files.filter((file) => /\.ya?ml$/.test(file) && rootOf(file)) };
}
