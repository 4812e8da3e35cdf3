// Wires an agent's hooks: first as a plan that can be shown, and then for real.
import fs from "node:fs";
import { resolve } from "node:path";
import { excludeLocally } from "../git/exclude.ts";
import type { Repository } from "../git/repository.ts";
import type { Host } from "../hosts/host.ts";
import { toRepoPath } from "../notes/typed-paths.ts";
import { ifPresent, writeAtomically } from "../platform/files.ts";
import type { JsonFile } from "../platform/jsonc.ts";
import { decodeText, shellWord } from "../platform/text.ts";
import { installedHooks, withHooks } from "./hook-settings.ts";

export interface InstallOptions {
  /** The path of bin/logbook.js. */
  readonly launcher: string;
  /** A settings file other than the host's usual one. */
  readonly path?: string;
  readonly remove?: boolean;
  readonly withOptional?: boolean;
}

export interface InstallPlan {
  readonly path: string;
  readonly before: string;
  readonly after: string;
  readonly events: readonly string[];
}

const BYTE_ORDER_MARK = "\uFEFF";

export function readSettings(path: string): JsonFile & { readonly mark: string } {
  const bytes = ifPresent(() => fs.readFileSync(path)) ?? Buffer.alloc(0);
  const mark = bytes.toString().startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
  return { name: path, text: decodeText(bytes, path), mark };
}

/** The start of a shell command that runs this installation, whatever is on the PATH of whoever runs it. */
export function launchCommand(launcher: string): string {
  const forShell = (path: string): string =>
    shellWord(process.platform === "win32" ? path.replaceAll("\\", "/") : path);
  return `${forShell(process.execPath)} ${forShell(launcher)}`;
}

export function planInstall(repo: Repository, host: Host, options: InstallOptions): InstallPlan {
  const file = readSettings(options.path ?? resolve(repo.root, host.settingsFile));
  const present = installedHooks(file).map(({ event }) => event);
  const wanted = host.hooks
    .filter(({ event, optional }) => !options.remove && (!optional || options.withOptional || present.includes(event)))
    // If Logbook is removed later, the command must fail in silence, or the host would block prompts.
    .map((hook) => ({
      ...hook,
      command: `${launchCommand(options.launcher)} hook ${host.name} ${hook.event} 2>/dev/null || true`,
    }));
  const after = file.mark + withHooks(file, wanted);
  return { path: file.name, before: file.mark + file.text, after, events: wanted.map(({ event }) => event) };
}

export function applyInstall(repo: Repository, { path, before, after }: InstallPlan): void {
  if (after === before) return;
  writeAtomically(path, after);
  // The file names this machine's paths, so it should not be committed by accident.
  const inRepository = toRepoPath(repo, repo.root, path);
  if (inRepository && before === "") excludeLocally(repo, inRepository);
}
