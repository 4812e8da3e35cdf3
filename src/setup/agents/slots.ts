// Each thing that a host needs, with the files on this machine where it could go.

import { homedir } from "node:os";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import type { Repository } from "../../git/repository.ts";
import { trackedFiles } from "../../git/tracked.ts";
import type { Host } from "../../hosts/host.ts";
import type { Content, Launch, Part } from "../../hosts/wiring.ts";
import { LogbookError } from "../../platform/errors.ts";
import { realPath } from "../files/file-changes.ts";
import { cliCommand, localLaunch, PORTABLE_LAUNCH } from "../launch.ts";
import { readSkills } from "./skills.ts";

export interface Spot {
  /** Absolute, with links followed. */
  readonly path: string;
  /** From the top of the work tree; undefined outside it. */
  readonly inRepository: string | undefined;
  readonly isTracked: boolean;
}

export interface Slot extends Pick<Part, "what" | "isPersonal" | "isAlsoUsers"> {
  readonly host: Host;
  readonly local: Spot;
  readonly team: Spot;
  readonly user: Spot;
  /** Names this machine's paths. */
  readonly content: Content;
  readonly portable: Content;
}

export function requireWorkTree(repo: Repository): void {
  if (!repo.bare) return;
  throw new LogbookError("bare-repository", "This repository has no work tree for an agent to work in.", {
    hint: "Run the command in a clone or a worktree. `logbook init` works here.",
  });
}

export function slotsOf(repo: Repository, launcher: string, hosts: readonly Host[], beforeEdits = false): Slot[] {
  const partsOf = (host: Host, launch: Launch, cli: string): Part[] => [
    ...host.parts(launch, { env: process.env, beforeEdits }),
    ...readSkills(launcher, cli).map(({ name, text }): Part => {
      const [local = "", user = ""] = [host.skills.local, host.skills.user].map((top) => `${top}/${name}/SKILL.md`);
      return { what: "skills", places: { local, user }, content: { form: "file", text } };
    }),
  ];
  const parts = hosts.flatMap((host) => {
    const portable = partsOf(host, PORTABLE_LAUNCH, "logbook");
    return partsOf(host, localLaunch(launcher), cliCommand(launcher)).map(({ places, ...part }, at) => {
      const home = host.home(process.env, homedir());
      const paths = [
        join(repo.root, places.local),
        join(repo.root, places.shared ?? places.local),
        resolve(home, places.user.replace(/^~/, homedir)),
      ];
      return { ...part, host, portable: portable[at]?.content ?? part.content, paths: paths.map(realPath) };
    });
  });
  const spotAt = spotFinder(
    repo,
    parts.flatMap(({ paths }) => paths),
  );
  return parts.map(({ paths: [local = "", team = "", user = ""], ...slot }) => ({
    ...slot,
    local: spotAt(local),
    team: spotAt(team),
    user: spotAt(user),
  }));
}

/** Asks git once about all of `paths`. */
export function spotFinder(repo: Repository, paths: readonly string[]): (path: string) => Spot {
  const fromTop = (path: string): string | undefined => {
    const steps = relative(repo.root, path);
    return steps.split(sep)[0] === ".." || isAbsolute(steps) ? undefined : steps.split(sep).join("/");
  };
  const tracked = trackedFiles(repo, [...new Set(paths.flatMap((path) => fromTop(path) || []))]);
  return (path) => ({ path, inRepository: fromTop(path), isTracked: tracked.has(fromTop(path) ?? "") });
}
