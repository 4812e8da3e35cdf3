// Reads objects, many to a process.
import { batchesOf } from "../../platform/lists.ts";
import { isOid } from "../refs.ts";
import type { Repository } from "../repository.ts";
import { asInput, gitBytes, gitFields, gitLines } from "../run.ts";
import { memoryOf } from "./remembered.ts";

export interface ObjectInfo {
  readonly oid: string;
  readonly type: string;
  readonly size: number;
}

export interface TreeEntry {
  readonly mode: string;
  readonly type: "blob" | "tree" | "commit";
  readonly oid: string;
  readonly path: string;
}

/** Type and size, with no content read, of each name (an id, or `<revision>:<path>`) that exists. */
export function describeObjects(repo: Repository, names: readonly string[]): Map<string, ObjectInfo> {
  const found = new Map<string, ObjectInfo>();
  for (const oid of names.length > FEW_OBJECTS ? [] : names.filter(isOid)) {
    const blob = smallObjects.get(repo, `blob ${oid}`);
    if (blob) found.set(oid, { oid, type: "blob", size: blob.length });
  }
  const askable = names.filter((name) => !found.has(name) && !/[\r\n]/.test(name));
  if (askable.length === 0) return found;
  gitLines(repo, ["cat-file", "--batch-check", "--buffer"], { input: asInput(askable) }).forEach((line, at) => {
    const [, oid, type, size] = line.match(/^([0-9a-f]+) (\w+) (\d+)$/) ?? [];
    const name = askable[at];
    if (oid && type && name) found.set(name, { oid, type, size: Number(size) });
  });
  return found;
}

/** The content of each name that is a blob of at most `largest` bytes. Larger ones are never read. */
export function readBlobs(repo: Repository, names: readonly string[], largest: number): Map<string, Buffer> {
  return readObjects(repo, names, "blob", largest);
}

/** The tree's id, for each commit of at most `largest` bytes. To answer `<commit>^{tree}` git would load both whole. */
export function treesOfCommits(repo: Repository, commits: readonly string[], largest: number): Map<string, string> {
  const treeIn = (commit: Buffer): string => commit.toString("latin1", "tree ".length, commit.indexOf("\n"));
  return new Map([...readObjects(repo, commits, "commit", largest)].map(([name, commit]) => [name, treeIn(commit)]));
}

/** A publish or a sync reads its few records several times over. Longer lists are read once, and are not kept. */
const FEW_OBJECTS = 16;
const SMALL_BYTES = 16 * 1024;
const smallObjects = memoryOf<Buffer>();

/** For one that was just written. */
export function rememberBlob(repo: Repository, oid: string, content: Buffer): void {
  if (content.length <= SMALL_BYTES) smallObjects.set(repo, `blob ${oid}`, content, content.length >> 6);
}

function readObjects(repo: Repository, names: readonly string[], type: string, largest: number): Map<string, Buffer> {
  if (names.length > FEW_OBJECTS) return askForObjects(repo, names, type, largest);
  const known = new Map(names.map((name) => [name, smallObjects.get(repo, `${type} ${name}`)]));
  const unknown = names.filter((name) => !known.get(name));
  for (const [name, content] of askForObjects(repo, unknown, type, largest)) {
    known.set(name, content);
    // The copy lets go of the rest of git's output.
    if (isOid(name.split(":")[0] ?? "") && content.length <= SMALL_BYTES)
      smallObjects.set(repo, `${type} ${name}`, Buffer.from(content), content.length >> 6);
  }
  return new Map(
    [...known].flatMap(([name, content]) => (content && content.length <= largest ? [[name, content]] : [])),
  );
}

function askForObjects(repo: Repository, names: readonly string[], type: string, largest: number): Map<string, Buffer> {
  const wanted = [...describeObjects(repo, names)].filter(([, info]) => info.type === type && info.size <= largest);
  const contents = new Map<string, Buffer>();
  for (const batch of batchesOf(wanted, Math.ceil((256 * 1024 * 1024) / largest))) {
    const input = asInput(batch.map(([, info]) => info.oid));
    const output = gitBytes(repo, ["cat-file", "--batch", "--buffer"], { input });
    let offset = 0;
    for (const [name, { size }] of batch) {
      const start = output.indexOf("\n", offset) + 1;
      contents.set(name, output.subarray(start, start + size));
      offset = start + size + 1;
    }
  }
  return contents;
}

const listings = memoryOf<string[]>();

/** `gitFields`, asked once where `names` are all ids. */
function fieldsAbout(repo: Repository, names: readonly string[], args: readonly string[]): readonly string[] {
  const key = args.join(" ");
  const known = listings.get(repo, key);
  if (known) return known;
  const fields = gitFields(repo, args);
  return names.every(isOid) ? listings.set(repo, key, fields, fields.length) : fields;
}

const trees = memoryOf<readonly TreeEntry[]>();

/** One level of a tree. */
export function listTree(repo: Repository, tree: string): readonly TreeEntry[] {
  const known = trees.get(repo, tree);
  if (known) return known;
  const entries = gitFields(repo, ["ls-tree", "-z", "--full-tree", tree]).map((field): TreeEntry => {
    const [type, tab] = [
      field[7] === "t" ? "tree" : field[7] === "c" ? "commit" : "blob",
      field.indexOf("\t"),
    ] as const;
    return { mode: field.slice(0, 6), type, oid: field.slice(8 + type.length, tab), path: field.slice(tab + 1) };
  });
  if (isOid(tree)) rememberTree(repo, tree, entries);
  return entries;
}

/** `entries` are in git's order. */
export function rememberTree(repo: Repository, oid: string, entries: readonly TreeEntry[]): void {
  trees.set(repo, oid, entries, entries.length);
}

/** The blob of each regular file of a commit, by path. */
export function listAllFiles(repo: Repository, commit: string): Map<string, string> {
  const fields = gitFields(repo, ["ls-tree", "-r", "-z", "--full-tree", commit]);
  const entries = fields.map((field) => field.match(/^100\d+ blob (\w+)\t(.*)/s) ?? []);
  return new Map(entries.flatMap(([, oid, path]) => (oid && path ? [[path, oid]] : [])));
}

/** The id of what a commit has at `path`, whether or not this clone has the object itself. */
export function treeEntryAt(repo: Repository, commit: string, path: string): string | undefined {
  const [entry] = fieldsAbout(repo, [commit], ["ls-tree", "-z", "--full-tree", commit, "--", path]);
  return entry?.match(/^\S+ \S+ (\S+)/)?.[1];
}

export interface EntryChange {
  readonly name: string;
  /** What the name holds now; undefined if it is gone or is no regular file. */
  readonly blob: string | undefined;
  readonly isNew: boolean;
}

/** How one level of a tree changed. Undefined stands for the empty tree. */
export function changedEntries(repo: Repository, from: string | undefined, to: string | undefined): EntryChange[] {
  if (from === to) return [];
  if (from === undefined || to === undefined) {
    const files = filesAmong(listTree(repo, from ?? to ?? ""));
    return files.map((entry) => ({ name: entry.path, blob: to && entry.oid, isNew: to !== undefined }));
  }
  const gained = gainedEntries(trees.get(repo, from), trees.get(repo, to));
  if (gained) return filesAmong(gained).map(({ path, oid }) => ({ name: path, blob: oid, isNew: true }));
  const fields = fieldsAbout(repo, [from, to], ["diff-tree", "-z", "--raw", "--no-abbrev", "--no-renames", from, to]);
  return batchesOf(fields, 2).flatMap(([header = "", name = ""]) => {
    const [oldMode = "", newMode = "", , oid] = header.slice(1).split(" ");
    const [wasFile, isFile] = [oldMode.startsWith("100"), newMode.startsWith("100")];
    return wasFile || isFile ? [{ name, blob: isFile ? oid : undefined, isNew: !wasFile }] : [];
  });
}

function filesAmong(entries: readonly TreeEntry[]): TreeEntry[] {
  return entries.filter(({ mode }) => mode.startsWith("100"));
}

/** Undefined unless `after` was made by adding to the very entries of `before`, as publishing does. */
function gainedEntries(before?: readonly TreeEntry[], after?: readonly TreeEntry[]): TreeEntry[] | undefined {
  if (!before || !after) return undefined;
  const gained: TreeEntry[] = [];
  after.forEach((entry, at) => {
    if (entry !== before[at - gained.length]) gained.push(entry);
  });
  return before.length + gained.length === after.length ? gained : undefined;
}
