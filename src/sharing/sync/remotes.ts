// The remotes that a clone reads notes from. Whoever can push to one can write under any user's id, so only the team's
// own are believed. Any other, such as a contributor's fork, is an outsider's.

import fs from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { fetchAddress, remoteNames, withoutCredentials } from "../../git/config.ts";
import { listRefs } from "../../git/refs.ts";
import { LogbookError } from "../../platform/errors.ts";
import { sha256 } from "../../platform/hash.ts";
import { unique } from "../../platform/lists.ts";
import { outsidePrefix, trackingPrefix } from "../../store/refs/ref-names.ts";
import { writerRefs } from "../../store/refs/writer-tree.ts";
import { pinnedRemote, type Store } from "../../store/store.ts";

export interface Remote {
  /** What to call it: a remote's name, or an address less any credentials. */
  readonly remote: string;
  /** A URL or a path, where it is no remote of this clone's. */
  readonly address?: string;
  /** Stands for it in the names of refs and files. */
  readonly key: string;
  readonly isOutside: boolean;
}

const UPSTREAM = "upstream";

export function teamsRemote(name: string): Remote {
  return { remote: name, key: name, isOutside: false };
}

/** Where its writers' refs are kept. */
export function prefixOf({ key, isOutside }: Remote): string {
  return (isOutside ? outsidePrefix : trackingPrefix)(key);
}

/** Those that every sync reads besides the one that it writes to. */
export function remotesAlsoRead(store: Store): string[] {
  const { upstream, read_from } = store.config;
  return unique([upstream ?? "", ...read_from]).filter((name) => name !== "" && name !== pinnedRemote(store));
}

/**
 * The name of a fork's upstream, while nobody has said whether to read it. A remote on which other people write is a
 * team's own, as in a company's private fork of a public project, and its upstream is not offered.
 */
export function upstreamToOffer(store: Store): string | undefined {
  const { repo, config } = store;
  const pinned = pinnedRemote(store);
  if (config.upstream !== undefined || [pinned, ...config.read_from].includes(UPSTREAM)) return undefined;
  if (!remoteNames(repo).includes(UPSTREAM)) return undefined;
  const writers = writerRefs(store, listRefs(repo, [trackingPrefix(pinned)]));
  return writers.some(({ user }) => user !== config.user) ? undefined : UPSTREAM;
}

/** `typed` is a remote's name, a URL, or a path from `cwd`. */
export function findRemote(store: Store, typed: string, cwd: string): Remote {
  const { repo } = store;
  const names = remoteNames(repo);
  if (names.includes(typed)) return namedRemote(store, typed);
  const address = addressIn(typed, [cwd, repo.root]);
  if (address === undefined) throw noSuchRemote(typed, names);
  const placeOf = (remote: string): string => plainAddress(fetchAddress(repo, remote), repo.root);
  const place = placeOf(address);
  const same = names.filter((name) => placeOf(name) === place).map((name) => namedRemote(store, name));
  const known = same.find(({ remote }) => remote === pinnedRemote(store)) ?? same.find(({ isOutside }) => !isOutside);
  // The address as typed may hold the credentials that the remote's lacks.
  if (known) return address === withoutCredentials(address) ? known : { ...known, address };
  return { remote: withoutCredentials(address), address, key: `url-${sha256(place).slice(0, 12)}`, isOutside: true };
}

/** One whose notes the clone has believed before, as under an earlier pin, stays the team's. */
function namedRemote(store: Store, name: string): Remote {
  const isTeams =
    ["origin", pinnedRemote(store), ...remotesAlsoRead(store)].includes(name) ||
    listRefs(store.repo, [trackingPrefix(name)]).length > 0;
  return { ...teamsRemote(name), isOutside: !isTeams };
}

/** As for git, a colon before any slash makes a URL, and a drive's letter does not. */
function isUrl(text: string): boolean {
  return /^[^/\\]{2,}:/.test(text);
}

/** A bare word that is no path is a mistyped remote. */
function addressIn(typed: string, folders: readonly string[]): string | undefined {
  if (typed.trim() === "" || typed.startsWith("-")) return undefined;
  if (isUrl(typed)) return typed;
  const paths = folders.map((folder) => resolve(folder, typed));
  const present = paths.find((path) => fs.existsSync(path) || fs.existsSync(`${path}.git`));
  return present ?? (/[/\\]/.test(typed) ? paths[0] : undefined);
}

/** The same for the spellings of one address. */
function plainAddress(address: string, root: string): string {
  const path = address.startsWith("file:///") ? fileURLToPath(address) : isUrl(address) ? undefined : address;
  return (path === undefined ? withoutCredentials(address) : resolve(root, path)).replace(/[/\\]?(?:\.git)?\/?$/, "");
}

export function requireRemote(store: Store, remote: string): string {
  const known = remoteNames(store.repo);
  if (known.includes(remote)) return remote;
  throw noSuchRemote(remote, known);
}

function noSuchRemote(remote: string, known: readonly string[]): LogbookError {
  return new LogbookError("no-remote", `This repository has no remote named "${withoutCredentials(remote)}".`, {
    hint: known.length
      ? `Choose the one that carries notes with \`logbook config set remote <name>\`. It has: ${known.join(", ")}.`
      : "Add one with `git remote add origin <url>`. Notes stay in this clone until then.",
  });
}
