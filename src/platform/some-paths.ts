import { stripInvisible } from "./invisible.ts";
import { oneLine, plural } from "./text.ts";

/** `a, b, c and 2 others`. */
export function somePaths(paths: readonly string[], most = 3): string {
  const shown = paths
    .slice(0, most)
    .map((path) => oneLine(stripInvisible(path)))
    .join(", ");
  return paths.length > most ? `${shown} and ${plural(paths.length - most, "other")}` : shown;
}
