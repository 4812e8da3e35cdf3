// Writes blobs and trees in process, which saves a git process for each. isomorphic-git is used for
// nothing else: its ref writes take no lock, and it knows only SHA-1.
import fs from "node:fs";
import { writeBlob, writeTree } from "isomorphic-git";
import { writeAtomically } from "../platform/files.ts";
import { gitSetting } from "./config.ts";
import type { TreeEntry } from "./objects.ts";
import type { Repository } from "./repository.ts";
import { git } from "./run.ts";

export interface ObjectWriter {
  blob(content: Uint8Array): Promise<string>;
  tree(entries: readonly TreeEntry[]): Promise<string>;
}

export function objectWriter(repo: Repository): ObjectWriter {
  const isSha1 = git(repo, ["rev-parse", "--show-object-format"]) === "sha1";
  // In a repository shared between accounts, only git knows the permissions that its objects need.
  return isSha1 && !gitSetting(repo, "core.sharedRepository") ? inProcess(repo) : throughGit(repo);
}

function inProcess(repo: Repository): ObjectWriter {
  // isomorphic-git writes a loose object in place, so a crash would leave half of one under its final name.
  const writeFile = async (path: string, data: Uint8Array): Promise<void> => writeAtomically(path, data, 0o444);
  const place = { fs: { promises: { ...fs.promises, writeFile } }, gitdir: repo.commonDir };
  return {
    blob: (blob) => writeBlob({ ...place, blob }),
    tree: (entries) => writeTree({ ...place, tree: entries.map((entry) => ({ ...entry })) }),
  };
}

function throughGit(repo: Repository): ObjectWriter {
  const line = ({ mode, type, oid, path }: TreeEntry): string => `${mode} ${type} ${oid}\t${path}\0`;
  return {
    blob: async (input) => git(repo, ["hash-object", "-w", "--stdin", "--no-filters"], { input }),
    tree: async (entries) => git(repo, ["mktree", "-z"], { input: entries.map(line).join("") }),
  };
}
