import fs from "node:fs";
import { gitSetting, remoteNames } from "../../git/config.ts";
import { asLogbookError, LogbookError, usageError } from "../../platform/errors.ts";
import { SET_EMAIL } from "../../setup/doctor/clone-checks.ts";
import { writeStarter } from "../../setup/launch.ts";
import { NOBODY } from "../../setup/throwaway.ts";
import { refuseWiderReach } from "../../sharing/agent-limits.ts";
import { requireRemote } from "../../sharing/sync/remotes.ts";
import { uninstalledMark } from "../../store/clones.ts";
import { newDeviceId, userIdOf } from "../../store/formats/ids.ts";
import { ownRef } from "../../store/refs/ref-names.ts";
import {
  ATTRIBUTIONS,
  type Attribution,
  TRANSPORTS,
  type Transport,
  updateConfig,
} from "../../store/settings/config.ts";
import { openStore, requireWriter, type Store, writerOf } from "../../store/store.ts";
import { readStatusFile } from "../../tasks/model/status-file.ts";
import type { Caller } from "../caller.ts";
import { storeOf } from "../open-notes.ts";

export interface InitOptions {
  readonly attribution?: Attribution;
  readonly remote?: string;
  readonly transport?: Transport;
}

export interface Initialised {
  /** False if the clone had an identity already. */
  readonly created: boolean;
  readonly user: string;
  readonly device: string;
  readonly ref: string;
  readonly remote: string | null;
  readonly attribution: Attribution;
  readonly transport: Transport;
}

/** Gives this clone its identity. Safe to repeat: it keeps that, and every setting that `options` does not name. */
export async function init(caller: Caller, options: InitOptions = {}): Promise<Initialised> {
  return initialise(caller, await storeOf(caller), options);
}

type Initialising = InitOptions & { readonly throwaway?: boolean };

export function initialise(caller: Caller, store: Store, options: Initialising): Initialised {
  const { repo } = store;
  const { user, remote } = checkCanInitialise(caller, store, options);
  const config = updateConfig(store.dir, (current) => ({
    user,
    device: current.device ?? newDeviceId(),
    display: current.display || (gitSetting(repo, "user.name") ?? ""),
    attribution: options.attribution ?? current.attribution,
    transport: options.transport ?? current.transport,
    remote: remote ?? current.remote ?? obviousRemote(remoteNames(repo)),
  }));
  writeStarter(store.dir, caller.launcher);
  fs.rmSync(uninstalledMark(store.dir), { force: true });
  try {
    readStatusFile(repo);
  } catch (error) {
    const { code, message, hint } = asLogbookError(error);
    caller.notify({ code, message: `${message}\n${hint}` });
  }
  const writer = requireWriter(openStore(repo));
  const { attribution, transport } = config;
  return {
    created: !writerOf(store),
    ...writer,
    ref: ownRef(writer),
    remote: config.remote ?? null,
    attribution,
    transport,
  };
}

export function checkCanInitialise(
  { agent }: Caller,
  store: Store,
  options: Initialising,
): { user: string; remote: string | undefined } {
  checkChoice("attribution", options.attribution, ATTRIBUTIONS);
  checkChoice("transport", options.transport, TRANSPORTS);
  refuseWiderReach(store, agent, options);
  const user = userOf(store, options.throwaway ?? store.config.throwaway);
  return { user, remote: options.remote === undefined ? undefined : requireRemote(store, options.remote) };
}

/** A wrong one in the config would stop every command. */
function checkChoice(name: string, value: string | undefined, choices: readonly string[]): void {
  if (value !== undefined && !choices.includes(value))
    throw usageError("bad-argument", `"${value}" is no ${name}.`, `Use one of: ${choices.join(", ")}.`);
}

/** Among several remotes, one of which may be a public fork, only `origin` is safe to assume. */
function obviousRemote(remotes: readonly string[]): string | undefined {
  return remotes.length === 1 ? remotes[0] : remotes.find((remote) => remote === "origin");
}

/** An id stays, unless it only stood in for one in a clone that turns out to be a person's. */
function userOf({ repo, config: { user } }: Store, isThrowaway: boolean): string {
  if (user && (user !== NOBODY || isThrowaway)) return user;
  const email = gitSetting(repo, "user.email");
  if (email) return userIdOf(email);
  if (isThrowaway) return NOBODY;
  throw new LogbookError("no-email", "git has no user.email, and your Logbook id is made from it.", {
    hint: `${SET_EMAIL}, then try again. In a cloud agent's clone, run \`logbook setup --yes --throwaway\`.`,
  });
}
