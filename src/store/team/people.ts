// Whom the default branch speaks for, apart from its commits' authors: its list, its .mailmap and its co-authors.
import { gitFailure } from "../../git/failures.ts";
import type { TeamCommit } from "../../git/history/branches.ts";
import { coAuthorsBetween, coAuthorsGained } from "../../git/history/co-authors.ts";
import { describeObjects, listTree, readBlobs, type TreeEntry } from "../../git/objects/read-objects.ts";
import type { Repository } from "../../git/repository.ts";
import { errorMessage } from "../../platform/errors.ts";
import { unique } from "../../platform/lists.ts";
import { decodeText } from "../../platform/text.ts";
import { userIdOf } from "../formats/ids.ts";
import { LIMITS } from "../limits.ts";
import { type Alias, parseMailmap } from "./mailmap.ts";
import { isMeantForTeamList, MAILMAP_PATH, notRead, TEAM_FOLDER, TEAM_LIST_PATH } from "./team-file-names.ts";
import { parseTeamList } from "./team-list.ts";

interface FromFiles {
  /** The ids of the files that these were read from. */
  readonly read: string;
  readonly listed: readonly string[];
  readonly aliases: readonly Alias[];
  /** Why someone whom the team meant to trust may be missing. */
  readonly faults: readonly string[];
}

export interface People extends FromFiles {
  readonly coAuthors: readonly string[];
  /** The tip whose history has those. */
  readonly searched?: string;
}

export const NOBODY_KNOWN: People = { read: "", listed: [], aliases: [], faults: [], coAuthors: [] };

const MOST_FAULTS = 20;

/** `accepted` is the tip whose history the team has accepted. What `earlier` still accounts for is not read again. */
export function readPeople(
  repo: Repository,
  files: TeamCommit | undefined,
  accepted: string | undefined,
  earlier: People = NOBODY_KNOWN,
): People {
  const { read, listed, aliases, faults } = files ? readFiles(repo, files, earlier) : NOBODY_KNOWN;
  const coAuthors = accepted ? readCoAuthors(repo, accepted, earlier) : [];
  return { read, listed, aliases, faults, coAuthors, searched: accepted };
}

function readCoAuthors(repo: Repository, tip: string, { searched, coAuthors }: People): readonly string[] {
  if (searched === tip) return coAuthors;
  const gained = searched === undefined ? undefined : coAuthorsGained(repo, searched, tip);
  return unique([...(gained ? coAuthors : []), ...(gained ?? coAuthorsBetween(repo, undefined, tip)).map(userIdOf)]);
}

function readFiles(repo: Repository, { name, commit }: TeamCommit, earlier: FromFiles): FromFiles {
  const top = listTree(repo, commit);
  const folder = top.find(({ path, type }) => path === TEAM_FOLDER && type === "tree");
  const mailmap = top.find(({ path }) => path === MAILMAP_PATH);
  const read = [name, folder?.oid, mailmap?.oid].join(" ");
  if (read === earlier.read) return earlier;
  const lists = (folder ? listTree(repo, folder.oid) : [])
    .filter(({ path }) => isMeantForTeamList(path))
    .map((entry) => ({ ...entry, path: `${TEAM_FOLDER}/${entry.path}` }));
  const list = lists.find(({ path }) => path === TEAM_LIST_PATH);
  const faults = list ? [] : lists.map(({ path }) => `${name}:${notRead(path, TEAM_LIST_PATH)}`);
  const bytesOf = (entry: TreeEntry | undefined): Buffer => {
    const bytes = entry && plainFile(repo, entry);
    if (entry && !bytes) faults.push(`${name}:${entry.path} is not a plain file of at most 1 MiB.`);
    return bytes ?? Buffer.alloc(0);
  };
  // An old .mailmap may have names in another encoding, and only its addresses matter.
  const aliases = parseMailmap(bytesOf(mailmap).toString());
  const [listName, listBytes] = [`${name}:${TEAM_LIST_PATH}`, bytesOf(list)];
  try {
    const { users, faults: ofLines } = parseTeamList(listName, decodeText(listBytes, listName));
    return { read, listed: unique(users), aliases, faults: [...faults, ...ofLines].slice(0, MOST_FAULTS) };
  } catch (error) {
    return { read, listed: [], aliases, faults: [...faults, errorMessage(error)] };
  }
}

function plainFile(repo: Repository, { mode, oid, path }: TreeEntry): Buffer | undefined {
  if (!mode.startsWith("100")) return undefined;
  const bytes = readBlobs(repo, [oid], LIMITS.inputBytes).get(oid);
  // A partial clone may lack the blob, and a block must reach every alias.
  if (!bytes && describeObjects(repo, [oid]).size === 0) throw gitFailure(["cat-file"], `${path} is not in this clone`);
  return bytes;
}
