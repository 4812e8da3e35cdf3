// The stored form of a note's anchor. Its values become git arguments and file names, so each is checked.
import * as z from "zod/mini";
import { isObject } from "../../platform/json.ts";
import { unique } from "../../platform/lists.ts";
import { LIMITS } from "../limits.ts";
import { isAffordableGlob } from "../paths/globs.ts";
import { isRepoPath, unquotePath } from "../paths/repo-path.ts";
import { matchingList, objectId, orElse, storedText } from "./lenient.ts";
import type { Anchor } from "./note.ts";

// Made on first use, because a hook reads its notes from the index.
const anchorSchema = z.lazy(() => {
  const text = storedText(LIMITS.anchorText);
  const oid = orElse(objectId, "");
  const path = z.string().check(z.maxLength(2 * LIMITS.anchorText), z.refine(isRepoPath));
  const count = z.int().check(z.nonnegative());
  const marks = z.string().check(z.maxLength(2000), z.regex(/^[\w |-]*$/));
  const addition = z.catch(z.optional(marks), undefined);
  return z.object({
    sha: oid,
    tree: oid,
    parent: oid,
    patch_id: oid,
    subject: text,
    date: text,
    branch: text,
    pr: orElse(z.string().check(z.regex(/^\d{1,10}$/)), ""),
    dirty: orElse(z.boolean(), false),
    paths: matchingList(text),
    globs: matchingList(text),
    names: matchingList(text),
    models: matchingList(text),
    lines: matchingList(z.object({ path, start: count, end: count })),
    merge_base: oid,
    range_pid: oid,
    uncommitted: orElse(z.boolean(), false),
    rewrites: matchingList(objectId),
    prints: matchingList(
      z.object({
        path,
        from: z.optional(path),
        between: z.optional(marks),
        added: marks,
        removed: marks,
        tokens: addition,
        alike: addition,
      }),
    ),
    watch: matchingList(z.object({ path, size: count, hash: marks, spans: marks, tokens: addition })),
  });
});

export function readAnchor(raw: unknown): Anchor {
  const { models, ...stored } = anchorSchema.parse(isObject(raw) ? raw : {});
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
