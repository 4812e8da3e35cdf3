// Installs the package managers that the README's commands are tried with.
import fs from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { npm } from "../support/npm.ts";
import { CLIENTS_DIR, installRecentNode, RECENT_NODE } from "../support/recent-node.ts";

const FOLDER = join(CLIENTS_DIR, "installers");
const PLATFORM = `${process.platform}-${process.arch}`;

const VERSIONS = {
  npm10: "npm:npm@10.9.4",
  npm11: "npm:npm@11.19.1",
  npm12: "npm:npm@12.2.3",
  pnpm10: "npm:pnpm@10.34.9",
  pnpm12: `npm:@pnpm/exe.${PLATFORM}@12.26.0`,
  bun: `npm:@oven/bun-${PLATFORM.replace("arm64", "aarch64")}@1.4.4`,
};

const PROGRAMS = {
  npm10: "bin/npm-cli.js",
  npm11: "bin/npm-cli.js",
  npm12: "bin/npm-cli.js",
  pnpm10: "bin/pnpm.cjs",
  pnpm12: "pnpm",
  bun: "bin/bun",
};

export type Installer = keyof typeof PROGRAMS;

/** A PATH on which that one goes by its usual name. */
export function pathWith(installer: Installer) {
  return [join(FOLDER, installer), dirname(RECENT_NODE), process.env.PATH].join(delimiter);
}

export default function install() {
  fs.mkdirSync(FOLDER, { recursive: true });
  installRecentNode();
  fs.writeFileSync(join(FOLDER, "package.json"), JSON.stringify({ private: true, dependencies: VERSIONS }));
  npm({ dir: FOLDER }, "install", "--ignore-scripts", "--no-audit", "--no-fund", "--no-bin-links");
  for (const [name, program] of Object.entries(PROGRAMS)) {
    const path = join(FOLDER, "node_modules", name, program);
    const start = /js$/.test(path) ? `node "${path}"` : `"${path}"`;
    fs.chmodSync(path, 0o755);
    fs.mkdirSync(join(FOLDER, name), { recursive: true });
    fs.writeFileSync(join(FOLDER, name, name.replace(/\d+$/, "")), `#!/bin/sh\nexec ${start} "$@"\n`, { mode: 0o755 });
  }
}
