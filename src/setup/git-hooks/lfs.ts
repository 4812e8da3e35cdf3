// Where our file takes the place of a Git LFS hook, it does that hook's work, and then gives LFS its place back.
import fs from "node:fs";
import { join } from "node:path";
import { lfsHookScripts, uploadLfsContent, usesLfs } from "../../git/lfs.ts";
import type { Repository } from "../../git/repository.ts";
import { LogbookError } from "../../platform/errors.ts";
import { blockOf } from "../../platform/marked-block.ts";
import { pinnedRemote, type Store } from "../../store/store.ts";
import { COMMON_DIR, withInput } from "./our-lines.ts";

export const LFS_HOOKS = ["pre-push", "post-commit", "post-checkout"];

/** The condition is that of `usesLfs`. */
export function lfsLines(hook: string): string[] {
  const stored = `[ -n "$(ls "${COMMON_DIR}/lfs/objects" 2>/dev/null)" ] || git config lfs.storage >/dev/null`;
  const call = `git lfs ${hook} "$@" || exit`;
  return [
    "# Git LFS installs no hook where it finds one, so this one does its work.",
    `if { ${stored}; } && git config filter.lfs.clean >/dev/null; then`,
    ...(hook === "pre-push" ? withInput(call) : [call]),
    "fi",
  ];
}

/** LFS knows its hook by the first 1,024 bytes, less blank space, and `git lfs install` fails on any other. */
const PADDING = `${" ".repeat(1024)}\n`;

export function afterLfsHook(script: string, lines: readonly string[]): string {
  return script + PADDING + blockOf(["logbook_status=$?", ...lines, "(exit $logbook_status)"]);
}

export function withoutPadding(script: string): string {
  return script.replace(PADDING, "");
}

/** By name, the hooks that LFS would have installed by now. */
export function hooksOwedToLfs(repo: Repository): Map<string, string> {
  if (!usesLfs(repo)) return new Map();
  const plain = LFS_HOOKS.map((hook): [string, string] => [hook, `#!/bin/sh\ngit lfs ${hook} "$@"\n`]);
  return new Map([...plain, ...lfsHookScripts(repo)]);
}

/** It exists from when a hook of ours is found to have kept LFS out, until the content has been uploaded. */
export function unsentMarker({ dir }: Store): string {
  return join(dir, "lfs-unsent");
}

export function unsentAdvice(store: Store): string {
  return `Your next \`git push\` uploads it, or run \`git lfs push --all ${pinnedRemote(store)}\` now.`;
}

export const UNSENT = "Logbook's earlier pre-push hook kept Git LFS from uploading, so the remote may lack content.";

export function hasUnsent(store: Store): boolean {
  return fs.existsSync(unsentMarker(store));
}

export async function uploadUnsent(store: Store, remote: string): Promise<void> {
  const { ok, said } = await uploadLfsContent(store.repo, { remote, interactive: false, silenceSeconds: 300 });
  if (!ok) throw new LogbookError("lfs-failed", `Git LFS could not upload: ${said}`, { hint: unsentAdvice(store) });
  if (remote === pinnedRemote(store)) fs.rmSync(unsentMarker(store), { force: true });
}
