// Writes blobs and trees: many in process, which saves a git process for each. isomorphic-git is used for
// nothing else: its ref writes take no lock, and it knows only SHA-1.
import fs from "node:fs";
import { writeAtomically } from "../../platform/files.ts";
import { compareText } from "../../platform/text.ts";
import { gitSetting } from "../config.ts";
import type { Repository } from "../repository.ts";
import { git } from "../run.ts";
import { rememberBlob, rememberTree, type TreeEntry } from "./read-objects.ts";

export interface ObjectWriter {
  blob(content: Buffer): Promise<string>;
  tree(entries: readonly TreeEntry[]): Promise<string>;
}

/** Loading the library takes as long as this many git processes. */
const FEW_BLOBS = 10;

export async function objectWriter(repo: Repository, blobs: number): Promise<ObjectWriter> {
  if (blobs <= FEW_BLOBS) return throughGit(repo);
  const isSha1 = git(repo, ["rev-parse", "--show-object-format"]) === "sha1";
  // In a repository shared between accounts, only git knows the permissions that its objects need.
  return isSha1 && !gitSetting(repo, "core.sharedRepository") ? inProcess(repo) : throughGit(repo);
}

async function inProcess(repo: Repository): Promise<ObjectWriter> {
  const { writeBlob, writeTree } = await import("isomorphic-git");
  // isomorphic-git writes a loose object in place, so a crash would leave half of one under its final name.
  const writeFile = async (path: string, data: Uint8Array): Promise<void> => writeAtomically(path, data, 0o444);
  const place = { fs: { promises: { ...fs.promises, writeFile } }, gitdir: repo.commonDir };
  return {
    blob: (blob) => writeBlob({ ...place, blob }),
    tree: (entries) => writeTree({ ...place, tree: entries.map((entry) => ({ ...entry })) }),
  };
}

function throughGit(repo: Repository): ObjectWriter {
  const write = (type: string, input: Buffer): string =>
    git(repo, ["hash-object", "-w", "-t", type, "--stdin", "--no-filters"], {
      input,
      config: ["core.fsync=loose-object"],
    });
  return {
    async blob(content) {
      const oid = write("blob", content);
      rememberBlob(repo, oid, content);
      return oid;
    },
    // `git mktree` would open the object of every entry.
    async tree(entries) {
      const sorted = entries.toSorted(inTreeOrder);
      const oid = write("tree", bytesOfTree(sorted));
      rememberTree(repo, oid, sorted);
      return oid;
    },
  };
}

/** With a character for each byte. */
function nameOf({ path }: TreeEntry): string {
  return /[^ -~]/.test(path) ? Buffer.from(path).toString("latin1") : path;
}

/** By bytes, and a folder as if its name ended in a slash. */
function inTreeOrder(a: TreeEntry, b: TreeEntry): number {
  return compareText(nameOf(a) + (a.type === "tree" ? "/" : ""), nameOf(b) + (b.type === "tree" ? "/" : ""));
}

function bytesOfTree(entries: readonly TreeEntry[]): Buffer {
  const ids = Buffer.from(entries.map(({ oid }) => oid).join(""), "hex").toString("latin1");
  const size = ids.length / entries.length;
  const lines = entries.map(
    (entry, at) =>
      `${entry.type === "tree" ? "40000" : entry.mode} ${nameOf(entry)}\0${ids.slice(at * size, (at + 1) * size)}`,
  );
  return Buffer.from(lines.join(""), "latin1");
}
