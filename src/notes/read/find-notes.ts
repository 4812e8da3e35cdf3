import { renamesLeadingTo } from "../../anchors/renames.ts";
import { label } from "../../index/labels.ts";
import { filterNotes, type IndexedNote, labelValues, notesByIdPrefix } from "../../index/queries/notes.ts";
import { unique } from "../../platform/lists.ts";
import { globMatcher, hasGlobSyntax } from "../../store/paths/globs.ts";
import { foldersAbove } from "../../store/paths/repo-path.ts";
import { TRUST_LEVELS } from "../../trust/trust.ts";
import { existsInWorkTree } from "../typed-paths.ts";
import { matcherFor } from "../write/noted-paths.ts";
import { globTestFor } from "./globs-on-path.ts";
import { normaliseName, noSuchNote, pickId } from "./note-names.ts";
import type { Reader } from "./reader.ts";

/** Where two users have used one id, the more trusted is meant, then the first seen; `<user>/<id>` names the other. */
export function findNote({ index, trust }: Reader, name: string, preferredUser?: string): IndexedNote {
  const [prefix = "", user] = normaliseName(name).split("/", 2).reverse();
  const matches = notesByIdPrefix(index, prefix, 100).filter((held) => user === undefined || held.user === user);
  const id = pickId(
    prefix,
    matches.map(({ note }) => note.id),
  );
  const rank = (held: IndexedNote): number =>
    held.user === preferredUser ? -1 : TRUST_LEVELS.indexOf(trust.levelOf(held));
  const [best] = matches.filter(({ note }) => note.id === id).sort((a, b) => rank(a) - rank(b));
  // A digest names a commit's reason by the commit.
  const commits = !best && /^[0-9a-f]{7,64}$/.test(prefix) ? labelValues(index, "commit", prefix) : [];
  const labels = commits.length === 1 ? commits.map((commit) => label("commit", commit)) : [];
  const found = best ?? filterNotes(index, { labels, inferred: true, own: true, derived: true }, 1)[0];
  if (found) return found;
  throw noSuchNote(name);
}

/** The labels of the notes on these files themselves, on a folder above one, or on a glob that matches one. */
export function labelsCovering(reader: Reader, files: readonly string[]): { exact: string[]; wider: string[] } {
  const globs = files.length > 0 ? labelValues(reader.index, "glob") : [];
  return {
    exact: files.map((file) => label("path", file)),
    wider: [
      ...unique(files.flatMap(foldersAbove)).map((folder) => label("path", folder)),
      ...globs.filter((glob) => files.some(globMatcher(glob))).map((glob) => label("glob", glob)),
    ],
  };
}

/** The labels of the notes on a file, in a folder, or on whatever a glob matches. */
export function labelsForPath(reader: Reader, path: string): string[] {
  const { index, store } = reader;
  const exact = [label("path", path)];
  const inside = path === "." ? "" : `${path}/`;
  const isGlob = hasGlobSyntax(path) && !existsInWorkTree(store.repo, path);
  const paths = isGlob
    ? labelValues(index, "path").filter(matcherFor(path.toLowerCase()))
    : labelValues(index, "path", inside);
  const globs = labelValues(index, "glob").filter(globTestFor(store.repo, path));
  return [
    ...exact,
    ...renamesLeadingTo(reader, exact).map(({ from }) => label("path", from)),
    ...[...foldersAbove(path), ...paths].map((found) => label("path", found)),
    ...globs.map((glob) => label("glob", glob)),
  ];
}
