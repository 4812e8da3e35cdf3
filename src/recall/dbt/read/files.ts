// The files that lineage is read from: those of the work tree, or of one commit.
import fs from "node:fs";
import { join } from "node:path";
import { knownFiles } from "../../../git/history/changes.ts";
import { listAllFiles, readBlobs } from "../../../git/objects/read-objects.ts";
import type { Repository } from "../../../git/repository.ts";
import { ifPresent, listFolder } from "../../../platform/files.ts";
import { stampOf } from "../../../platform/stamp.ts";

export interface Files {
  /** Under this name the index keeps their lineage. */
  readonly tree: string;
  readonly paths: readonly string[];
  /** Changes when the file does. Undefined if there is no such file. */
  versionOf(path: string): string | undefined;
  /** Empty if it cannot be read. */
  textOf(path: string): string;
  isNewerThan(path: string, time: number): boolean;
  /** What lies in a folder that git ignores, as installed packages do: its folders, or with `isDeep` its files. */
  ignoredIn(folder: string, isDeep: boolean): string[];
}

/** A model may hold a long list of values. */
const LARGEST = 16 * 1024 * 1024;

const decoder = new TextDecoder();

export function workTreeFiles(repo: Repository): Files {
  const statOf = (path: string): fs.Stats | undefined => ifPresent(() => fs.lstatSync(join(repo.root, path)));
  const versions = new Map<string, string>();
  const ignoredIn = (folder: string, isDeep: boolean): string[] =>
    (statOf(folder)?.isDirectory() ? listFolder(join(repo.root, folder)) : []).flatMap((name) => {
      const path = `${folder}/${name}`;
      const isFolder = statOf(path)?.isDirectory();
      return isDeep && isFolder ? ignoredIn(path, true) : isDeep || isFolder ? [path] : [];
    });
  return {
    tree: repo.gitDir,
    paths: knownFiles(repo),
    versionOf(path) {
      const version = versions.get(path) ?? stampOf([join(repo.root, path)]) ?? `just written ${Date.now()}`;
      versions.set(path, version);
      return version === "-" ? undefined : version;
    },
    textOf(path) {
      const stat = statOf(path);
      return stat?.isFile() && stat.size <= LARGEST ? decoder.decode(fs.readFileSync(join(repo.root, path))) : "";
    },
    isNewerThan: (path, time) => (statOf(path)?.mtimeMs ?? 0) > time,
    ignoredIn,
  };
}

export const COMMIT_TREE = "commit";

/** How many files one git process reads, of those that follow the one that is wanted. */
const READ_AHEAD = 400;

export function commitFiles(repo: Repository, commit: string): Files {
  const blobs = listAllFiles(repo, commit);
  const paths = [...blobs.keys()];
  const texts = new Map<string, Buffer | undefined>();
  return {
    tree: COMMIT_TREE,
    paths,
    versionOf: (path) => blobs.get(path),
    textOf(path) {
      const oid = blobs.get(path);
      if (oid && !texts.has(oid)) {
        const ending = path.slice(path.lastIndexOf("."));
        const next = paths.slice(paths.indexOf(path)).filter((other) => other.endsWith(ending));
        const oids = next.slice(0, READ_AHEAD).flatMap((other) => blobs.get(other) ?? []);
        const read = readBlobs(repo, oids, LARGEST);
        for (const one of oids) texts.set(one, read.get(one));
      }
      return decoder.decode(texts.get(oid ?? ""));
    },
    // A commit's files have no times, so only their content can show that a manifest is true of them.
    isNewerThan: () => true,
    ignoredIn: () => [],
  };
}
