// Installs the package in the ways that the README gives, and runs the demo from each.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { expect, test } from "vitest";
import { libraryExamples } from "../support/library-examples.ts";
import { installerEnv, npm } from "../support/npm.ts";
import { PROJECT, type Sandbox } from "../support/sandbox.ts";
import { scratch } from "../support/scratch.ts";
import { pathWith } from "./installers.ts";

/** The project as it stands, committed or not, without anything that git ignores. */
function freshSource(sandbox: Sandbox) {
  const source = sandbox.folder("source");
  const files = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    encoding: "utf8",
  });
  for (const file of files.split("\0").filter((name) => fs.existsSync(name)))
    fs.cpSync(`${PROJECT}/${file}`, source.path(file));
  source.git("init", "--quiet");
  source.git("add", "--all");
  source.git("-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "--message", "Source");
  return source;
}

const README = fs.readFileSync("README.md", "utf8").split("\n");

test.each(
  (["npm10", "npm11", "npm12"] as const).flatMap((installer) => [
    [installer, "a tarball", README.find((line) => line.startsWith("npm pack"))],
    [installer, "a git URL", README.find((line) => /^npm install .*git\+<url>/.test(line))],
  ]),
)("the README's command installs with %s from %s", (installer, _from, line) => {
  const sandbox = scratch();
  const source = freshSource(sandbox);
  expect(fs.existsSync(source.path("dist"))).toBe(false);
  const target = sandbox.folder("it's installed here");
  const env = { ...installerEnv(), PATH: pathWith(installer), npm_config_prefix: target.dir };
  const cwd = line.includes("<url>") ? target.dir : source.dir;
  const shell = (command: string) => execFileSync("sh", ["-c", command], { cwd, env, encoding: "utf8", stdio: "pipe" });
  expect(`npm${shell("npm --version").split(".")[0]}`).toBe(installer);
  shell(line.replaceAll("<url>", source.url));
  fs.rmSync(source.dir, { recursive: true });

  const logbook = target.path("bin/logbook");
  const [ana] = sandbox.team("ana");
  if (installer === "npm11")
    expect(ana.exec(logbook, ["demo"])).toMatchObject({ status: 0, stdout: expect.stringContaining("claims held") });
  for (const args of [
    ["note", "--summary", "Installed", "--why", "It works", "--paths", "fct_x.sql"],
    ["install", "--write"],
    ["doctor"],
  ]) {
    expect(ana.exec(logbook, args).status).toBe(0);
  }
  const { command } = JSON.parse(ana.read(".claude/settings.local.json")).hooks.UserPromptSubmit[0].hooks[0];
  expect(ana.exec("sh", ["-c", command], { input: '{"prompt":"fct_x"}' }).stdout).toContain("It works");
});

test("a strict TypeScript program compiles and runs against the tarball, with none of our development dependencies", () => {
  const sandbox = scratch();
  const source = freshSource(sandbox);
  npm(source, "pack");
  const target = sandbox.folder("program");
  const { program, printed } = libraryExamples();
  const typed = `import type { Notes, Tasks } from "getlogbook";
    export const written: Notes.NoteView = note;
    export type Slug = Tasks.Task["slug"];`;
  const compilerOptions = { strict: true, module: "nodenext", target: "es2022", types: [], skipLibCheck: false };
  target.write({
    "package.json": '{"type": "module"}',
    "tsconfig.json": JSON.stringify({ compilerOptions, include: ["*.ts"] }),
    "main.ts": `${program}\n${typed}`,
  });
  npm(target, "install", source.path(fs.readdirSync(source.dir).find((name) => name.endsWith(".tgz"))));
  fs.rmSync(source.dir, { recursive: true });
  const compile = () => target.exec(process.execPath, [`${PROJECT}/node_modules/typescript/bin/tsc`]);
  expect(compile()).toEqual({ status: 0, stdout: "", stderr: "" });

  const [ana] = sandbox.team("ana");
  expect(ana.exec(process.execPath, [target.path("main.js")])).toEqual({ status: 0, stdout: printed, stderr: "" });
  expect(target.exec(process.execPath, ["-p", 'typeof require("getlogbook").openLogbook']).stdout).toBe("function\n");
  target.write({ "main.ts": `${program}\nawait book.notes.write({ summary: 5 });\nnote.nothing;` });
  expect(compile().stdout.match(/error TS/g)).toHaveLength(2);
});
