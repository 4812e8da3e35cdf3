import fc from "fast-check";
import { expect, test } from "vitest";
import { traceLines } from "../../../src/git/history/blame.ts";
import { openRepository } from "../../../src/git/repository.ts";
import { lineHistoryOf } from "../../../src/index/history/line-history.ts";
import { withReader } from "../../../src/notes/read/reader.ts";
import { openStore } from "../../../src/store/store.ts";
import { solo } from "../../support/scratch.ts";

const LINES = 6;

test("the history that is kept of a file is what git finds afresh, through merges and a rename", async () => {
  const ana = solo();
  const lines = Array.from({ length: LINES }, (_, at) => `line ${at} of a file that is long enough to follow`);
  const stream: string[] = [];
  const tips = { main: { mark: 0, lines, name: "first.sql" }, side: undefined };
  const commit = (branch: string, state, ...parents: number[]) => {
    const mark = stream.length + 1;
    const file = (name: string, text: string) => `M 100644 inline ${name}\ndata ${text.length}\n${text}\n`;
    const links = parents.map((parent, at) => `${at === 0 ? "from" : "merge"} :${parent}\n`).join("");
    const header = `commit refs/heads/try-${branch}\nmark :${mark}\ncommitter a <a@example.com> ${1e9 + mark} +0000\ndata 1\nx\n`;
    stream.push(
      `${header}${links}deleteall\n${file(state.name, `${state.lines.join("\n")}\n`)}${file("other", `${mark}`)}`,
    );
    tips[branch] = { ...state, mark };
  };
  commit("main", tips.main);
  for (const [at, roll] of fc
    .sample(fc.integer({ min: 0, max: 59 }), { seed: 8, numRuns: 150, unbiased: true })
    .entries()) {
    const { main, side } = tips;
    const branch = roll % 2 ? "side" : "main";
    const tip = tips[branch] ?? main;
    const edited = tip.lines.with(at % LINES, `${lines[at % LINES]}, take ${at}`);
    if (at === 70) commit("main", { ...main, name: "second.sql" }, main.mark);
    else if (roll < 4 && side) {
      commit("main", { ...main, lines: [...main.lines.slice(0, 3), ...side.lines.slice(3)] }, main.mark, side.mark);
      tips.side = undefined;
    } else commit(branch, roll < 18 ? { ...tip, lines: edited } : tip, tip.mark);
  }
  ana.gitWith({ input: stream.join("") }, "fast-import", "--quiet");
  ana.git("switch", "--quiet", "try-main");
  ana.note("Anything");

  const repo = { ...openRepository(ana.dir, true), env: ana.sandbox.env };
  const store = openStore(repo);
  const kept = () => withReader(store, {}, (reader) => lineHistoryOf(reader, "second.sql")?.commits.slice(0, LINES));
  const byGit = () => ana.git("blame", "-sl", "--root", "second.sql").match(/^\w{40}/gm);
  // Forwards it is extended, and backwards it starts again.
  const steps = ana.git("rev-list", "--reverse", "--first-parent", "--max-count=36", "try-main").split("\n");
  for (const commit of [...steps.filter((_commit, at) => at % 7 === 0), steps[3]]) {
    ana.git("switch", "--quiet", "--detach", commit);
    expect(await kept()).toEqual(byGit());
  }
  for (let start = 1; start <= LINES; start += 2) {
    const { blamed, earlier } = traceLines(repo, { path: "second.sql", start, end: start }, []);
    expect(earlier.length).toBeGreaterThan(0);
    const log = ana.git("log", "--no-patch", "--format=%H", `-L${start},${start}:second.sql`).match(/^\w{40}$/gm);
    expect(new Set([...blamed, ...earlier])).toEqual(new Set(log));
  }
});
