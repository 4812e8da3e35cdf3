// Where the team's files must lie, and the places in which one that was meant to count would be passed over.
import { nameMeantBy } from "../../platform/spelling.ts";

export const TEAM_FOLDER = ".logbook";
export const POLICY_PATH = `${TEAM_FOLDER}/policy.json`;
export const SIGNERS_PATH = `${TEAM_FOLDER}/allowed_signers`;
export const TEAM_LIST_PATH = `${TEAM_FOLDER}/team`;
export const MAILMAP_PATH = ".mailmap";

export interface Entry {
  readonly name: string;
  /** `other` is a link or a submodule. */
  readonly kind: "file" | "folder" | "other";
}

/** The entries of one folder of a commit or of the work tree. The top is "". */
export type Listing = (folder: string) => readonly Entry[];

/** What a file of settings may end in. A copy such as `policy.json.orig` or `policy.example.json` is not meant to count. */
const ENDINGS = /(?:\.(?:js(?:on[c5l]?|n|no)?|josn|hjson|ya?ml|toml|txt|ini|conf|cfg|pub))*\s*$/i;

/** For a name at the top of a repository. */
export function mayHoldTeamFiles(name: string): boolean {
  return isLikeTeamFolder(name) || isPolicyAtTop(name) || name === MAILMAP_PATH;
}

/** Why a policy or a list of keys that seems to be there would not be read. */
export function misplacedFile(list: Listing): string | undefined {
  for (const { name, kind } of list("").filter((entry) => mayHoldTeamFiles(entry.name))) {
    if (name === TEAM_FOLDER && kind === "other")
      return `${name} is a link or a submodule, and must be a plain folder to hold ${POLICY_PATH} or ${SIGNERS_PATH}.`;
    if (kind !== "folder" && isPolicyAtTop(name)) return notRead(name, POLICY_PATH);
    for (const entry of kind === "folder" ? list(name) : []) {
      const [path, meant] = [`${name}/${entry.name}`, pathMeantBy(entry.name)];
      if (meant && path !== meant) return notRead(path, meant);
      if (meant && entry.kind !== "file") return `${path} is a link or a folder, and must be a plain file.`;
    }
  }
  return undefined;
}

export function notRead(path: string, meant: string): string {
  return `${JSON.stringify(path).slice(1, -1)} is not read: it must be ${meant}, at the top of the repository.`;
}

/** For a name in the team's folder. Such a file only fails to trust, so it stops nothing. */
export function isMeantForTeamList(name: string): boolean {
  return !/[~#]/.test(name) && nameMeantBy(name.replace(ENDINGS, ""), ["team", "trusted", "team-list"]) !== undefined;
}

function isLikeTeamFolder(name: string): boolean {
  return (name[0] === "." || name[0] === "_") && nameMeantBy(name, ["logbook"]) !== undefined;
}

function isPolicyAtTop(name: string): boolean {
  if (!name.toLowerCase().includes("logbook")) return false;
  return /^\.?logbook[._\\-]policy$/i.test(name.replace(ENDINGS, "")) || /^\.logbook\.jsonc?$/i.test(name);
}

function pathMeantBy(name: string): string | undefined {
  // An editor's backup or lock.
  if (/[~#]/.test(name)) return undefined;
  const stem = name.replace(ENDINGS, "");
  if (nameMeantBy(stem, ["policy", "policies", "logbook-policy", "team-policy"])) return POLICY_PATH;
  const forKeys = ["allowed_signers", "signers", "authorized_signers", "authorized_keys", "allowed_keys"];
  return nameMeantBy(stem, forKeys) && SIGNERS_PATH;
}
