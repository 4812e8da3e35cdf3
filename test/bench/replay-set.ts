// Prints a replay set: the first commits after a cut-off whose messages cite one from before it.
// npm run bench:replay-set -- <git dir> [--any-message]
import { parseArgs } from "node:util";
import { type Case, commitsIn, gitIn, promptOf } from "./replay/cases.ts";

const DAY = 86_400;
const MEMORY = 8000;
const ENOUGH_CASES = 100;
const MOST = { cases: 120, years: 8, files: 8, cited: 3, casesPerCited: 2, hunksPerFile: 2 };

// Where messages are terse, hardly a cited commit explains itself, and there would be no cases.
const { values, positionals } = parseArgs({ options: { "any-message": { type: "boolean" } }, allowPositionals: true });
const git = gitIn(positionals[0]);
const tip = git("rev-parse", "HEAD").trim();
const mainLine = git("log", "--first-parent", "--format=%H %ct", tip)
  .trim()
  .split("\n")
  .map((row) => row.split(" "));
const mainLineAt = (time: number) => (mainLine.find((row) => Number(row[1]) <= time) ?? mainLine.at(-1))[0];

/** `line` is 0 for a hunk whose old text does not stand exactly once at the cut-off. */
function hunksOf(hash: string, path: string, cutoff: string) {
  const diff = git("diff", "-U3", "--diff-algorithm=myers", `${hash}^`, hash, "--", path);
  const before = git("show", `${hash}^:${path}`).split("\n");
  const text = git("ls-tree", cutoff, "--", path).startsWith("100") ? `\n${git("show", `${cutoff}:${path}`)}` : "";
  return [...diff.matchAll(/^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm)].map((header) => {
    const [oldStart, oldCount, newStart, newCount] = header.slice(1).map((number) => Number(number ?? 1));
    const oldText = before.slice(oldStart - 1, oldStart - 1 + oldCount).join("\n");
    const at = text.indexOf(`\n${oldText}\n`);
    const isUnique = at >= 0 && text.indexOf(oldText) === text.lastIndexOf(oldText);
    const line = isUnique ? text.slice(0, at + 1).split("\n").length - 1 : 0;
    return { path, line, old: [oldStart, oldCount], new: [newStart, newCount] };
  });
}

/** Each file's first hunks; none unless a third of the change can be made at the cut-off. */
function editsOf(hash: string, cutoff: string) {
  const paths = git(
    "diff",
    "-z",
    "--name-only",
    "--no-renames",
    "--diff-filter=M",
    "--ignore-submodules",
    `${hash}^`,
    hash,
  );
  const files = paths
    .split("\0")
    .filter(Boolean)
    .map((path) => hunksOf(hash, path, cutoff));
  const located = files.map((hunks) => hunks.filter(({ line }) => line));
  return located.flat().length * 3 < files.flat().length
    ? []
    : located.flatMap((hunks) => hunks.slice(0, MOST.hunksPerFile));
}

function setAt(cutoff: string) {
  const base = mainLineAt(
    Number.parseInt(git("rev-list", "--no-merges", "--timestamp", "-1", `--skip=${MEMORY}`, cutoff), 10),
  );
  const memory = commitsIn(git, `${base}..${cutoff}`);
  const citable = memory.filter(({ why }) => why || values["any-message"]);
  const subjects = new Set(memory.map(({ subject }) => subject));
  const cases: Case[] = [];
  const isWorn = (hash: string) => cases.filter(({ cites }) => cites.includes(hash)).length >= MOST.casesPerCited;
  for (const later of commitsIn(git, `${cutoff}..${tip}`).reverse()) {
    if (cases.length === MOST.cases) break;
    const isRevert = /\brevert/i.test(later.subject) || /\breverts\b/i.test(later.message);
    if (isRevert || subjects.has(later.subject) || later.paths.length > MOST.files || !promptOf(later.subject))
      continue;
    const cited = (later.message.match(/\b[0-9a-f]{7,40}\b/g) ?? []).flatMap((short) =>
      citable.filter(({ hash, time }) => hash.startsWith(short) && later.time - time >= DAY),
    );
    const cites = [...new Set(cited.map(({ hash }) => hash))];
    if (cites.length === 0 || cites.length > MOST.cited || cites.some(isWorn)) continue;
    const edits = editsOf(later.hash, cutoff);
    if (edits.length > 0) cases.push({ commit: later.hash, cites, edits });
  }
  return { base, cutoff, cases };
}

// The cut-off moves back a year at a time until there are enough cases.
const yearsBack = (years: number) => setAt(mainLineAt(Number(mainLine[0][1]) - years * 365 * DAY));
let set = yearsBack(1);
for (let years = 2; years <= MOST.years && set.cases.length < ENOUGH_CASES; years++) {
  const earlier = yearsBack(years);
  if (earlier.cases.length > set.cases.length) set = earlier;
}

// Sorted by hash, so that the first few are a fair sample.
const { base, cutoff, cases } = set;
for (const row of [{ base, cutoff, tip }, ...cases.sort((a, b) => (a.commit < b.commit ? -1 : 1))])
  console.log(JSON.stringify(row));
