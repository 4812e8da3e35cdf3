// The README and the first page of the manual, run as they are written.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { type Folder, LAUNCHER } from "../../support/sandbox.ts";
import { onTerminal, scratch } from "../../support/scratch.ts";

const EXAMPLE_ID = "bd008dee";
const MODEL = "models/marts/fct_revenue.sql";

/** Each `logbook` line, and whether the page has turned to a teammate by then. */
function commandsOf(page: string) {
  const text = fs.readFileSync(page, "utf8").replaceAll("\\\n", "");
  const blocks = [...text.matchAll(/^```sh\n([\s\S]*?)^```/gm)];
  return blocks.flatMap(({ 1: block, index }) =>
    (block.match(/^logbook .*/gm) ?? []).map((line) => ({
      line: line.replace(/ +# .*/, ""),
      isTeammates: index > text.search(/^A teammate, /m),
    })),
  );
}

async function firstLineOf(clone: Folder, line: string, env: Record<string, string>) {
  const server = spawn("sh", ["-c", `exec ${line} --port 0`], { ...clone.spawnOptions({ env }), stdio: "pipe" });
  const [output] = await once(server.stdout, "data");
  server.kill();
  await once(server, "close");
  return String(output);
}

test.each(["README.md", "docs/getting-started.md"])("the commands of %s work", async (page) => {
  const sandbox = scratch();
  const [ana, ben] = sandbox.team("ana", "ben");
  const lines = Array.from({ length: 11 }, (_, at) => `  column_${at},\n`).join("");
  ana.commit("Add revenue", { [MODEL]: lines });
  ana.commit("Exclude refunds", { [MODEL]: `${lines}where status != 'refund'\n` });
  ana.git("push", "--quiet");
  ben.git("pull", "--quiet");
  const programs = sandbox.folder("programs");
  fs.symlinkSync(LAUNCHER, programs.path("logbook"));
  programs.write({ "xdg-open": "#!/bin/sh\n", open: "#!/bin/sh\n" }, 0o755);
  const env = { PATH: `${programs.dir}:${sandbox.env.PATH}` };

  const commands = commandsOf(page);
  expect(commands.length).toBeGreaterThan(8);
  let id = "";
  for (const { line, isTeammates } of commands) {
    const clone = isTeammates ? ben : ana;
    if (line.startsWith("logbook serve")) {
      expect(await firstLineOf(clone, line, env)).toMatch(/^http:\/\/127\.0\.0\.1:/);
      continue;
    }
    if (line === "logbook review") {
      expect(onTerminal(clone, ["review"], { answer: ["p", "y"] }).stdout).toContain("Pushed");
      continue;
    }
    // A reader would type their own note's id, and answer on a terminal.
    const typed = line.replace(EXAMPLE_ID, id) + (/^logbook (setup|publish|uninstall)/.test(line) ? " --yes" : "");
    const { status, stdout, stderr } = clone.exec("sh", ["-c", typed], { env });
    expect({ line, status, stderr }).toMatchObject({ status: 0 });
    id = stdout.match(/recorded \w+-(\w+)/)?.[1] ?? id;
    if (/^logbook (list|inject|query|why|explain|report)/.test(line))
      expect(stdout).toContain("Refunds no longer count");
  }
  expect(ben.prompt("Why is fct_revenue lower?")).toContain("Why: Refund rows carry a positive amount.");
});

test("every link in the docs leads somewhere, and the README lists every page", () => {
  const pages = fs.readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []));
  const anchorsOf = (page: string) =>
    (fs.readFileSync(page, "utf8").match(/(?<=^#+ ).*/gm) ?? []).map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = ["README.md", "DESIGN.md", ...pages].flatMap((page) =>
    [...fs.readFileSync(page, "utf8").matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g)].flatMap(
      ([link, file, anchor]) => {
        const target = file ? join(dirname(page), file) : page;
        return fs.existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)) ? [] : `${page}: ${link}`;
      },
    ),
  );
  expect(broken).toEqual([]);
  expect(pages.filter((page) => !fs.readFileSync("README.md", "utf8").includes(`(${page})`))).toEqual([]);
});
