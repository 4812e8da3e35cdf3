// What `setup` wrote must outlive the folder that pnpm, Bun or npx had put Logbook in.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { delimiter } from "node:path";
import { expect, test } from "vitest";
import { installerEnv, npm } from "../support/npm.ts";
import { type Folder, PROJECT, type Sandbox } from "../support/sandbox.ts";
import { eventually, solo } from "../support/scratch.ts";
import { type Installer, pathWith } from "./installers.ts";

const SETUP = ["setup", "--yes", "--agent", "claude-code", "--no-auto-fetch", "--json"];

/** The built package, under another version. */
function tarball(sandbox: Sandbox, version: string) {
  const folder = sandbox.folder(version);
  const { scripts: _, ...manifest } = JSON.parse(fs.readFileSync("package.json", "utf8"));
  for (const name of ["bin", "dist", "plugins"])
    fs.cpSync(`${PROJECT}/${name}`, folder.path(name), { recursive: true });
  folder.write({ "package.json": JSON.stringify({ ...manifest, version }) });
  return folder.path(npm(folder, "pack", "--silent").trim());
}

function run(installer: Installer, folder: Folder, command: string, variables: Record<string, string> = {}) {
  const PATH = [folder.path("bin"), pathWith(installer)].join(delimiter);
  execFileSync("sh", ["-c", command], {
    cwd: folder.dir,
    env: { ...installerEnv(), PATH, ...variables },
    stdio: "pipe",
  });
}

/** An agent's hook, the MCP server and a git hook, as they were written. */
async function expectWorking(clone: Folder, env: Record<string, string>) {
  clone.write({ "fct_x.sql": "select 1\n" });
  clone.git("add", "--all");
  expect(clone.exec("git", ["commit", "--quiet", "--message", "Add"], { env }).status).toBe(0);
  expect(await eventually(() => fs.existsSync(clone.path(".git/logbook/hook-log/git.post-commit")))).toBe(true);
  const { command, args } = JSON.parse(clone.read(".mcp.json")).mcpServers.logbook;
  const input = '{"jsonrpc":"2.0","id":1,"method":"tools/list"}\n';
  expect(clone.exec(command, args, { env, input }).stdout).toContain("note-write");
  const [hook] = JSON.parse(clone.read(".claude/settings.local.json")).hooks.UserPromptSubmit[0].hooks;
  expect(clone.exec("sh", ["-c", hook.command], { env, input: '{"prompt":"fct_x"}' }).stdout).toContain("It works");
}

function withNote() {
  const ana = solo();
  ana.note("Installed", "--why", "It works", "--paths", "fct_x.sql");
  return ana;
}

test.each(["pnpm10", "pnpm12", "bun"] as const)(
  "hooks that were set up through %s survive an upgrade",
  async (installer) => {
    const ana = withNote();
    const top = ana.sandbox.folder("installed");
    const variables = {
      PNPM_HOME: top.path(installer === "pnpm10" ? "bin" : "."),
      BUN_INSTALL: top.dir,
      XDG_DATA_HOME: top.dir,
    };
    const program = installer.replace(/\d+$/, "");
    const add = (version: string) =>
      run(installer, top, `${program} add --global "${tarball(ana.sandbox, version)}"`, variables);
    const env = { PATH: [top.path("bin"), process.env.PATH].join(delimiter) };
    add("8.0.0");
    const { stdout } = ana.exec(top.path("bin/logbook"), SETUP, { env });
    expect(JSON.parse(stdout).left_to_do.join()).not.toContain("hooks stop");
    const started = ana
      .read(".git/logbook/run")
      .match(/(\S+)\/bin\/logbook\.js/)[1]
      .replace("'", "");
    // pnpm may keep the old files until it prunes.
    const old = fs.realpathSync(started);
    // Bun does not replace one tarball with another.
    if (installer === "bun") run(installer, top, "bun remove --global getlogbook", variables);
    add("9.0.0");
    if (installer !== "bun") fs.rmSync(old, { recursive: true, force: true });
    await expectWorking(ana, env);
  },
);

test("set up through npx, it says that the cache will not last, and a global install then takes over", async () => {
  const ana = withNote();
  const top = ana.sandbox.folder("installed");
  const [cache, packed] = [top.path("cache"), tarball(ana.sandbox, "8.0.0")];
  run("npm11", top, `npm exec --yes --cache "${cache}" --package "${packed}" -- logbook --version`);
  const [only] = fs.readdirSync(`${cache}/_npx`);
  const bin = `${cache}/_npx/${only}/node_modules/.bin`;
  const { stdout } = ana.exec(`${bin}/logbook`, SETUP, { env: { PATH: [bin, process.env.PATH].join(delimiter) } });
  expect(JSON.parse(stdout).left_to_do.join()).toMatch(/cache, so the hooks stop when that is cleared/);
  fs.rmSync(cache, { recursive: true });
  run("npm11", top, `npm install --global --prefix "${top.dir}" "${packed}"`);
  await expectWorking(ana, { PATH: [top.path("bin"), process.env.PATH].join(delimiter) });
});
