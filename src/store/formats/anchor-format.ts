// The stored form of a note's anchor. Its values become git arguments and file names, so each is checked.
import * as v from "valibot";
import { isObject } from "../../platform/json.ts";
import { unique } from "../../platform/lists.ts";
import { LIMITS } from "../limits.ts";
import { isAffordableGlob } from "../paths/globs.ts";
import { isRepoPath, unquotePath } from "../paths/repo-path.ts";
import { matchingList, objectId, storedText } from "./lenient.ts";
import type { Anchor } from "./note.ts";

const text = storedText(LIMITS.anchorText);
const oid = v.fallback(objectId, "");
const path = v.pipe(v.string(), v.maxCodePoints(2 * LIMITS.anchorText), v.check(isRepoPath));
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const marks = v.pipe(v.string(), v.maxLength(2000), v.regex(/^[\w |-]*$/));
const addition = v.fallback(v.optional(marks), undefined);

const anchorSchema = v.object({
  sha: oid,
  tree: oid,
  parent: oid,
  patch_id: oid,
  subject: text,
  date: text,
  branch: text,
  pr: v.fallback(v.pipe(v.string(), v.regex(/^\d{1,10}$/)), ""),
  dirty: v.fallback(v.boolean(), false),
  paths: matchingList(text),
  globs: matchingList(text),
  names: matchingList(text),
  models: matchingList(text),
  lines: matchingList(v.object({ path, start: count, end: count })),
  merge_base: oid,
  range_pid: oid,
  uncommitted: v.fallback(v.boolean(), false),
  rewrites: matchingList(objectId),
  prints: matchingList(
    v.object({
      path,
      from: v.optional(path),
      between: v.optional(marks),
      added: marks,
      removed: marks,
      tokens: addition,
      alike: addition,
    }),
  ),
  watch: matchingList(v.object({ path, size: count, hash: marks, spans: marks, tokens: addition })),
});

export function readAnchor(raw: unknown): Anchor {
  const { models, ...stored } = v.parse(anchorSchema, isObject(raw) ? raw : {});
  const paths = unique(stored.paths.map((quoted) => unquotePath(quoted).replace(/^\.\/|\/$/g, "")).filter(isRepoPath));
  // Only Logbook says which paths are globs. In the Python tool's records, a star is the sign.
  const saysWhich = isObject(raw) && "globs" in raw;
  const globs = paths.filter((one) => (saysWhich ? stored.globs.includes(one) : one.includes("*")));
  const names = (stored.names.length > 0 ? stored.names : models).filter((name) => name !== "");
  return { ...stored, paths, globs: globs.filter(isAffordableGlob), names };
}

export function storedAnchor(anchor: Anchor): Record<string, unknown> {
  return { ...anchor, models: anchor.names, old_paths: [] };
}
