// Tells from a path alone, without the index, that a file is no dbt model.
import fs from "node:fs";
import { join } from "node:path";
import { foldersAbove } from "../../store/paths/repo-path.ts";

export const PROJECT_FILE = "dbt_project.yml";

export function isUndeclaredModel(path: string): boolean {
  return /^models\/.*\.sql$/i.test(path);
}

export function isInDbtProject(root: string, path: string): boolean {
  if (isUndeclaredModel(path)) return true;
  return [...(/\.\w+$/.test(path) ? [] : [path]), ...foldersAbove(path), "."].some((folder) =>
    fs.existsSync(join(root, folder, PROJECT_FILE)),
  );
}

/** Such a file can bring notes though it has none of its own, or can change the lineage. */
export function mayBeInLineage(root: string, path: string): boolean {
  return /\.(?:sql|py|ya?ml)$/i.test(path) && isInDbtProject(root, path);
}
