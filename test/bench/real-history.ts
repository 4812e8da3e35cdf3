// How notes last on a real project. They are written on its commits, 1,000 later ones are replayed, and
// `git blame -w -M -C` says which noted lines are still there. Then a formatter is run with other settings.
import { execSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { isStale } from "../../src/anchors/freshness-levels.ts";
import type { NoteView } from "../../src/notes/read/view.ts";
import { writeAtomically } from "../../src/platform/files.ts";
import { sha256 } from "../../src/platform/hash.ts";
import { groupBy } from "../../src/platform/lists.ts";
import { type Folder, PROJECT, Sandbox } from "../support/sandbox.ts";

export interface Options {
  repo: string;
  /** The last commit to replay. */
  tip: string;
  /** The ending of the source files. */
  ext: string;
  later: number;
  notes: number;
  /** Shell commands: one that settles the files in the project's own style, and one that lays them out in another. */
  settle?: string;
  format?: string;
  verbose?: boolean;
}

interface NotedLine {
  /** Where blame says that it came from, which stays the same wherever it goes. */
  origin: string;
  path: string;
  number: number;
  text: string;
}

interface Planted {
  id: string;
  commit: string;
  lines: NotedLine[];
  isChange?: boolean;
}

const STOPS = 4;
const percent = (part: number, whole: number) => `${part} of ${whole} (${((100 * part) / (whole || 1)).toFixed(1)}%)`;

export function measureRealHistory(options: Options) {
  const sandbox = new Sandbox();
  try {
    const identity = ["-c", "user.name=ana", "-c", "user.email=ana@example.com"];
    sandbox.folder(".").git("clone", "--quiet", "--shared", "--no-checkout", ...identity, options.repo, "work");
    measure(sandbox.folder("work"), options);
  } finally {
    sandbox.remove();
  }
}

function measure(clone: Folder, options: Options) {
  const { ext, later, notes, verbose } = options;
  const line = clone.git("rev-list", "--first-parent", options.tip).split("\n");
  const distance = (oid: string) => Number(clone.git("rev-list", "--count", `${oid}..${line[0]}`));
  let cut = 0;
  for (let step = 512; step >= 1; step /= 2) if (line[cut + step] && distance(line[cut + step]) < later) cut += step;
  cut += Math.min(later, 1);
  clone.git("remote", "remove", "origin");
  clone.git("checkout", "--quiet", "-B", "main", line[cut]);
  clone.ok("init");
  if (later === 0) return reformat(clone, [], options);
  const commits = clone.git("rev-list", "--no-merges", `--max-count=${notes}`, "HEAD", "--", `*${ext}`).split("\n");
  const since = `^${commits.at(-1)}^`;
  const planted = [...noteChanges(clone, commits, since, ext), ...noteLines(clone, since, options)];
  for (let stop = STOPS - 1; stop >= 0; stop--) {
    clone.git("merge", "--quiet", "--ff-only", line[Math.floor((cut * stop) / STOPS)]);
    readNotes(clone);
  }
  console.log(
    `${planted.length} notes at ${line[cut].slice(0, 10)}, then ${distance(line[cut])} commits up to ${line[0].slice(0, 10)}`,
  );

  const states = readNotes(clone);
  const present = sourcesOf(clone, ext).flatMap((path) => blame(clone, line[0], path, since));
  const byOrigin = groupBy(present, ({ origin }) => origin);
  const survivors = ({ lines }: Planted) =>
    lines.flatMap(({ origin, path }) => {
      const copies = byOrigin.get(origin) ?? [];
      return copies.find((copy) => copy.path === path) ?? copies[0] ?? [];
    });
  const intact = planted.filter((note) => survivors(note).length === note.lines.length);
  const edited = planted.filter((note) => !intact.includes(note));
  const readsStale = ({ id }: Planted) => isStale(states.get(id)?.freshness ?? "unknown");
  const list = (title: string, some: Planted[]) => {
    for (const note of verbose ? some : []) {
      const place = (one?: NotedLine) => `${one?.path}:${one?.number}`;
      const now = states.get(note.id);
      console.log(
        `  ${title} ${note.commit.slice(0, 10)} ${place(note.lines[0])}+${note.lines.length} -> ${place(survivors(note)[0])} ${now?.freshness}`,
        now?.lines
          .slice(0, 4)
          .map(({ start, end }) => `${start}-${end}`)
          .join(),
      );
    }
  };
  console.log(`Intact notes that read stale: ${percent(intact.filter(readsStale).length, intact.length)}`);
  const keptBlocks = intact.filter((note) =>
    survivors(note).every(
      (now, at) => blocksAround(clone, line[0], now) === blocksAround(clone, note.commit, note.lines[at]),
    ),
  );
  console.log(
    `  of those in the same blocks as before: ${percent(keptBlocks.filter(readsStale).length, keptBlocks.length)}`,
  );
  list("stale", keptBlocks.filter(readsStale));
  list(
    "stale in other blocks",
    intact.filter((note) => readsStale(note) && !keptBlocks.includes(note)),
  );
  // Blame also loses a line that was only wrapped again. This cruder test of the text sets those apart.
  const bare = (text: string) => text.replace(/[\s'",;()\\#*/]/g, "");
  const texts = new Map(sourcesOf(clone, ext).map((path) => [path, bare(clone.read(path))]));
  const hasItsText = ({ id, lines }: Planted) =>
    lines.every(({ text }) => states.get(id)?.lines.some(({ path }) => texts.get(path)?.includes(bare(text))));
  const current = edited.filter((note) => !readsStale(note));
  console.log(
    `Edited notes that read current: ${percent(current.length, edited.length)}; in more than layout: ${current.filter((note) => !hasItsText(note)).length}`,
  );
  list(
    "current",
    current.filter((note) => !hasItsText(note)),
  );
  for (const [title, some] of [
    ["intact", intact],
    ["partly edited", edited.filter((note) => survivors(note).length > 0)],
  ] as const) {
    const missed: Planted[] = [];
    // Blame credits a change's common line to an older twin, which may then be all that survives.
    const unborrowed: Planted[] = [];
    for (const note of some) {
      const lines = survivors(note);
      const { origin } = lines[Math.floor(lines.length / 2)];
      // Blame cannot say which of a line's copies is the original, so any of them will do.
      let isFound = false;
      for (const { path, number } of byOrigin.get(origin) ?? [])
        isFound ||= whyFinds(clone, `${path}:${number}`, note.id);
      if (!note.isChange || origin.startsWith(note.commit)) unborrowed.push(note);
      if (!isFound) missed.push({ ...note, lines: note.lines.filter((one) => one.origin === origin) });
    }
    console.log(`\`why\` finds the note on ${title} lines: ${percent(some.length - missed.length, some.length)}`);
    const found = unborrowed.filter(({ id }) => !missed.some((note) => note.id === id));
    console.log(
      `  without the lines of a change that blame credits to an older commit: ${percent(found.length, unborrowed.length)}`,
    );
    list("missed", missed);
  }
  if (options.format) reformat(clone, planted, options);
}

function reformat(clone: Folder, planted: Planted[], options: Options) {
  const run = (command: string | undefined, message: string) => {
    if (command) execSync(command, { ...clone.spawnOptions(), stdio: "ignore" });
    clone.commit(message);
  };
  run(options.settle, "Settle");
  const all = [...planted, ...noteLines(clone, undefined, options)];
  const before = readNotes(clone);
  const current = all.filter(({ id }) => !isStale(before.get(id)?.freshness ?? "gone"));
  run(options.format, "Reformat");
  if (!clone.git("diff", "--shortstat", "HEAD^")) throw new Error("The formatter changed nothing.");
  const after = readNotes(clone);
  const stale = current.filter(({ id }) => isStale(after.get(id)?.freshness ?? "gone"));
  console.log(`Reformat:${clone.git("diff", "--shortstat", "HEAD^")}`);
  console.log(`Current notes that then read stale: ${percent(stale.length, current.length)}`);
  for (const { id } of options.verbose ? stale : [])
    for (const { path, start, end } of before.get(id)?.lines.slice(0, 2) ?? [])
      console.log(
        `  stale ${path}:${start}-${end}`,
        clone
          .git("show", `HEAD^:${path}`)
          .split("\n")
          .slice(start - 1, Math.min(end, start + 5)),
      );
}

const versions = new Map<string, string[]>();

/** Going by indentation alone, so that none of the product's own reading of code is in it. */
function blocksAround(clone: Folder, commit: string, { path, number }: NotedLine) {
  const name = `${commit}:${path}`;
  const lines = versions.get(name) ?? clone.git("show", name).split("\n");
  versions.set(name, lines);
  const blocks: string[] = [];
  for (let [at, inner] = [number - 2, lines[number - 1].search(/\S/)]; at >= 0 && inner > 0; at--) {
    const indent = lines[at].search(/\S/);
    if (indent < 0 || indent >= inner) continue;
    blocks.push(lines[at].match(/^\W*(if|else|elif|for|while|try|catch|except|finally|with)\b/)?.[1] ?? "block");
    inner = indent;
  }
  return blocks.join();
}

function readNotes(clone: Folder) {
  const views: NoteView[] = clone.json("list", "--all", "--no-inferred");
  return new Map(views.map(({ id, freshness, now }) => [id, { freshness, lines: now.lines }]));
}

function whyFinds(clone: Folder, target: string, id: string) {
  return clone.run(["why", target, "--all", "--json"]).stdout.includes(id);
}

const sourcesOf = (clone: Folder, ext: string) => clone.git("ls-files", `*${ext}`).split("\n");

/** The lines that have a letter or a digit. */
function blame(clone: Folder, commit: string, path: string, since: string, ranges: string[] = []): NotedLine[] {
  const args = ["blame", "--line-porcelain", "-w", "-M", "-C", ...ranges, commit, since, "--", path];
  // The judge takes most of a run's time, and its answers never change.
  const kept = join(PROJECT, "node_modules/.cache/blame", sha256(args.join()));
  if (!fs.existsSync(kept)) writeAtomically(kept, clone.git(...args));
  const output = fs.readFileSync(kept, "utf8");
  return [...output.matchAll(/^([0-9a-f]{40}) (\d+) (\d+)[\s\S]*?\nfilename (.*)\n\t(.*)/gm)]
    .map(([, oid, then, number, name, text]) => ({
      origin: `${oid} ${name} ${then}`,
      path,
      number: Number(number),
      text,
    }))
    .filter(({ text }) => /\w/.test(text));
}

/** A `change` on each commit that adds lines to at most five source files. */
function noteChanges(clone: Folder, commits: string[], since: string, ext: string) {
  const planted: Planted[] = [];
  for (const commit of commits) {
    const paths = clone
      .git("show", "--format=", "--name-only", "--diff-filter=AM", commit, "--", `*${ext}`)
      .split("\n")
      .filter(Boolean);
    const lines = (paths.length <= 5 ? paths : []).flatMap((path) => {
      const hunks = [
        ...clone.git("show", "--format=", "-U0", commit, "--", path).matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))?/gm),
      ];
      const ranges = hunks.flatMap(([, start, count = "1"]) => (count === "0" ? [] : `-L${start},+${count}`));
      return ranges.length > 0 ? blame(clone, commit, path, since, ranges) : [];
    });
    const added = [...new Set(lines.map(({ path }) => path))];
    if (lines.length > 0)
      planted.push({
        id: clone.note("Noted", "--kind", "change", "--commit", commit, "--paths", ...added),
        commit,
        lines,
        isChange: true,
      });
  }
  return planted;
}

/** Findings on one to five lines, spread evenly over all the source. */
function noteLines(clone: Folder, since: string | undefined, { ext, notes }: Options) {
  const all = sourcesOf(clone, ext).flatMap((path) => {
    const lines = fs.readFileSync(clone.path(path), "utf8").trimEnd().split("\n");
    return lines.flatMap((text, at) => (/\w/.test(text) ? [{ path, start: at + 1, last: lines.length }] : []));
  });
  const [planted, commit]: [Planted[], string] = [[], clone.git("rev-parse", "HEAD")];
  for (let at = 0; at < notes; at++) {
    const { path, start, last } = all[Math.floor(((at + 0.5) * all.length) / notes)];
    const end = Math.min(last, start + (at % 5));
    const lines = since ? blame(clone, commit, path, since, [`-L${start},${end}`]) : [];
    planted.push({ id: clone.note("Noted", "--paths", `${path}:${start}-${end}`), commit, lines });
  }
  return planted;
}
