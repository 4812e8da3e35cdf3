// Is this clone set up to write and share?
import fs from "node:fs";
import { gitSetting, pushAddress } from "../../git/config.ts";
import { gitVersion, isGitAtLeast } from "../../git/repository.ts";
import { requireRemote } from "../../sharing/sync/remotes.ts";
import { userIdOf } from "../../store/formats/ids.ts";
import { hasUnpushed } from "../../store/refs/own-state.ts";
import { pinnedRemote, type Store, writerOf } from "../../store/store.ts";
import { broken, type Check, ok, warning } from "./check.ts";

export const SET_EMAIL = 'Run `git config --global user.email "you@example.com"` with the address you commit with';

export function checkPrograms({ repo }: Pick<Store, "repo">): Check[] {
  const version = gitVersion(repo);
  if (!isGitAtLeast(repo, 2, 31)) return [broken("git", `git ${version} is too old.`, "Install git 2.31 or later.")];
  return [ok("git", `git ${version}, Node ${process.versions.node}`)];
}

export function checkIdentity(store: Store): Check[] {
  const writer = writerOf(store);
  const email = gitSetting(store.repo, "user.email");
  if (!writer) {
    const hint = email ? "Run `logbook init` to write notes." : `${SET_EMAIL}, then \`logbook init\`.`;
    return [warning("identity", "Not set up: this clone can read notes, but not write or inject them.", hint)];
  }
  fs.accessSync(store.dir, fs.constants.W_OK);
  if (!email || store.config.throwaway || userIdOf(email) === writer.user)
    return [ok("identity", `user ${writer.user}, device ${writer.device}`)];
  const message = `Your id ${writer.user} was made from another address than your user.email (${userIdOf(email)}).`;
  return [
    warning(
      "identity",
      message,
      `Teammates trust you by your commits. If none has the earlier address, ask them to run \`logbook trust ${writer.user}\`.`,
    ),
  ];
}

export function checkRemote(store: Store, named: string | undefined): Check[] {
  const remote = named === undefined ? pinnedRemote(store) : requireRemote(store, named);
  const address = pushAddress(store.repo, remote);
  if (!address) {
    const hint = "Add it with `git remote add`, or choose another with `logbook init --remote <name>`.";
    return [warning("remote", `There is no remote "${remote}", so notes stay in this clone.`, hint)];
  }
  if (hasUnpushed(store))
    return [warning("remote", `Published notes have not been pushed to ${remote}.`, "Run `logbook sync`.")];
  return [ok("remote", `${remote} (${address})`)];
}
