// The stored form of a note's anchor. Its values become git arguments and file names, so each is checked.
import * as z from "zod/mini";
import { isObject } from "../platform/json.ts";
import { unique } from "../platform/lists.ts";
import { isAffordableGlob } from "./globs.ts";
import { matchingList, objectId, storedText } from "./lenient.ts";
import { LIMITS } from "./limits.ts";
import type { Anchor } from "./note.ts";
import { isRepoPath, unquotePath } from "./repo-path.ts";

const text = storedText(LIMITS.anchorText);
const oid = z.catch(objectId, "");

const anchorSchema = z.object({
  sha: oid,
  tree: oid,
  parent: oid,
  patch_id: oid,
  subject: text,
  date: text,
  branch: text,
  pr: z.catch(z.string().check(z.regex(/^\d{1,10}$/)), ""),
  dirty: z.catch(z.boolean(), false),
  paths: matchingList(text),
  globs: matchingList(text),
  names: matchingList(text),
  models: matchingList(text),
});

export function readAnchor(raw: unknown): Anchor {
  const { models, ...stored } = anchorSchema.parse(isObject(raw) ? raw : {});
  const paths = unique(stored.paths.map((path) => unquotePath(path).replace(/^\.\/|\/$/g, "")).filter(isRepoPath));
  // Only Logbook says which paths are globs. In the Python tool's records, a star is the sign.
  const saysWhich = isObject(raw) && "globs" in raw;
  const globs = paths.filter((path) => (saysWhich ? stored.globs.includes(path) : path.includes("*")));
  const names = (stored.names.length > 0 ? stored.names : models).filter((name) => name !== "");
  return { ...stored, paths, globs: globs.filter(isAffordableGlob), names };
}

export function storedAnchor(anchor: Anchor): Record<string, unknown> {
  return { ...anchor, models: anchor.names, old_paths: [] };
}
