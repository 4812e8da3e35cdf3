// Where writers' refs live: here, on a remote, and once fetched.

import { DEVICE_ID, USER_ID } from "../formats/ids.ts";
import type { Transport } from "../settings/config.ts";
import type { Writer } from "../store.ts";

export const DEFAULT_COPIES = "refs/logbook-default";

/** What was fetched from remotes that are not the team's. An earlier release, which would believe it, never looks here. */
const OUTSIDE = "refs/logbook-outside";

export const LOGBOOK_PREFIXES = ["refs/logbook", "refs/logbook-remote", OUTSIDE, DEFAULT_COPIES];

const REMOTE_SIDE = { refs: "refs/logbook/log", branches: "refs/heads/logbook/log" };
const TRACKING_FOLDER = { refs: "log", branches: "branchlog" };

export function writerName({ user, device }: Writer): string {
  return `${user}/${device}`;
}

export function ownRef(writer: Writer): string {
  return remoteRef("refs", writer);
}

export function remoteRef(transport: Transport, writer: Writer): string {
  return `${REMOTE_SIDE[transport]}/${writerName(writer)}`;
}

export function trackingPrefix(remote: string): string {
  return `refs/logbook-remote/${remote}`;
}

export function outsidePrefix(remote: string): string {
  return `${OUTSIDE}/${remote}`;
}

export function isOutsideRef(name: string): boolean {
  return name.startsWith(`${OUTSIDE}/`);
}

/** `prefix` is where the remote's refs are kept. */
export function trackingRef(prefix: string, transport: Transport, writer: Writer): string {
  return `${prefix}/${TRACKING_FOLDER[transport]}/${writerName(writer)}`;
}

/** A remote's default branch, as the last sync found it. */
export function defaultCopyRef(remote: string): string {
  return `${DEFAULT_COPIES}/${remote}/tip`;
}

/** Holds an earlier tip whose records the remote has lost with no tombstone. */
export function keptRef(remote: string, writer: Writer, tip: string): string {
  return `${trackingPrefix(remote)}/kept-${tip.slice(0, 12)}/${writerName(writer)}`;
}

export function isKeptRef(name: string): boolean {
  return /\/kept-[0-9a-f]+\/[^/]+\/[^/]+$/.test(name);
}

export function fetchRefspec(prefix: string, transport: Transport): string {
  return `+${REMOTE_SIDE[transport]}/*:${prefix}/${TRACKING_FOLDER[transport]}/*`;
}

const WRITER_REF =
  /^refs\/(?:logbook\/log|logbook-(?:remote|outside)\/.+\/(?:log|branchlog|kept-[0-9a-f]+))\/([^/]+)\/([^/]+)$/;

/** A record's author is its ref's path, never its content. */
export function writerOfRef(name: string): Writer | undefined {
  const [, user = "", device = ""] = name.match(WRITER_REF) ?? [];
  return USER_ID.test(user) && DEVICE_ID.test(device) ? { user, device } : undefined;
}

/** Writers' refs on the branch transport, which a plain `git fetch` brings along with the code's branches. */
export function isTransportBranch(name: string): boolean {
  return name.includes("/logbook/log/");
}
