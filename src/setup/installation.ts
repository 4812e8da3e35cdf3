// Whether the path of this installation will still lead to Logbook after an upgrade, or once a cache is cleared.
import fs from "node:fs";
import { join } from "node:path";
import { ifPresent } from "../platform/files.ts";
import { isOnPath } from "../platform/programs.ts";

/** Where npx, bunx and the dlx of pnpm and Yarn keep what they fetched for one run. */
const CACHE = /[\\/](?:_npx|dlx|dlx-\d+|bunx-[^\\/]+)[\\/]/;

/** pnpm 11 and later make a new folder for each global install, and link to a store that names the version. */
const NEW_EACH_TIME = /[\\/](?:global[\\/]v\d+|v\d+[\\/]links)[\\/]/;

/** pnpm and Bun name a package's folder for its version, and link to it from one that they do not. */
const VERSIONED = /^(.*)[\\/]\.(?:pnpm|bun)[\\/][^\\/]+@[^\\/]+[\\/]node_modules[\\/](.*)$/;

/** A path to `launcher` that lasts, if there is one. */
export function lastingPath(launcher: string): string | undefined {
  if (CACHE.test(launcher) || NEW_EACH_TIME.test(launcher)) return undefined;
  const [, top, inPackages] = launcher.match(VERSIONED) ?? [];
  if (top === undefined || inPackages === undefined) return launcher;
  const links = [join(top, inPackages), join(top, "node_modules", inPackages)];
  return links.find((link) => ifPresent(() => fs.realpathSync(link)) === launcher);
}

/** What a person must do so that the hooks outlive this installation. With `logbook` on the PATH they do. */
export function stepToLast(launcher: string): string[] {
  if (lastingPath(launcher) || isOnPath("logbook", process.env)) return [];
  const cause = CACHE.test(launcher)
    ? "a package manager's cache, so the hooks stop when that is cleared"
    : "a folder that an upgrade replaces, so the hooks stop then";
  return [`Logbook runs from ${cause}. Install it globally, with \`logbook\` on your PATH: they then use that.`];
}
