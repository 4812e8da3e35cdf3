// Random histories in which it is known where each note belongs. The notes are written and read in
// process, through the same functions as the commands, because thousands of processes would take too long.
import fc from "fast-check";
import { placeNotes } from "../../src/anchors/placement/placement.ts";
import { openRepository, type Repository } from "../../src/git/repository.ts";
import { filterNotes } from "../../src/index/queries/notes.ts";
import { catchUpPrivateLog } from "../../src/notes/catch-up.ts";
import { withReader } from "../../src/notes/read/reader.ts";
import { writeNote } from "../../src/notes/write/write-note.ts";
import { applyPublish, planPublish } from "../../src/sharing/publish/publish.ts";
import { openStore } from "../../src/store/store.ts";
import { type Folder, Sandbox } from "./sandbox.ts";

const FILES = ["src/a.ts", "src/b.ts", "models/c.sql"];
const BOILERPLATE = ["if (!ready) return;", "log.debug(state);", "return null;"];

const edit = fc.record({
  file: fc.nat(FILES.length),
  at: fc.nat(99),
  added: fc.integer({ min: 1, max: 6 }),
  replaced: fc.nat(2),
  boilerplate: fc.boolean(),
});
type Edit = typeof edit extends fc.Arbitrary<infer Value> ? Value : never;

const commit = fc.record({
  edits: fc.array(edit, { minLength: 1, maxLength: 2 }),
  note: fc.constantFrom("after", "after", "uncommitted", "none"),
  isFormatted: fc.constantFrom(false, false, true),
});

const branch = fc.record({
  commits: fc.array(commit, { minLength: 1, maxLength: 3 }),
  rewrite: fc.constantFrom("none", "reword", "amend", "autosquash", "review", "tweak", "format"),
  meanwhile: fc.array(
    fc.record({ edit, kind: fc.constantFrom("work", "work", "same-message", "same-lines", "same-place", "rename") }),
    { maxLength: 3 },
  ),
  landing: fc.constantFrom("merge", "rebase", "cherry-pick", "squash", "squash", "squash-listing", "abandoned"),
});

const history = fc.array(branch, { minLength: 4, maxLength: 6 });
type Plan = typeof history extends fc.Arbitrary<infer Value> ? Value : never;

export interface Outcome {
  landing: string;
  /** The commit that brought the note's lines to main, or null if they never came. */
  expected: string | null;
  found: string | null;
  via: string | null;
}

/** The start of a line, which outlasts a formatter and a review. */
const witnessOf = (line: string) => line.replace(/ = .*/, " = ");

class Project {
  #lines = 0;
  files = [...FILES];

  readonly repo: Repository;

  constructor(readonly clone: Folder) {
    this.repo = { ...openRepository(clone.dir, true), env: clone.sandbox.env };
  }

  store() {
    return openStore(this.repo);
  }

  line() {
    return `value_${++this.#lines} = compute(${this.#lines}, 'x');`;
  }

  /** Gives the lines that it added. Only lines of the first commit are replaced, so no edit undoes another. */
  apply({ file, at, added, replaced, boilerplate }: Edit, text?: string[]) {
    const path = this.files[file] ?? `src/new_${this.#lines}.ts`;
    const lines = this.files[file] ? this.clone.read(path).trimEnd().split("\n") : [];
    const position = Math.floor((at / 100) * (lines.length + 1));
    const fresh = text ?? [
      ...(boilerplate ? BOILERPLATE.slice(0, 2) : []),
      ...Array.from({ length: added }, () => this.line()),
    ];
    const removable = lines.slice(position, position + replaced).every((line) => line.startsWith("base"));
    lines.splice(position, removable ? replaced : 0, ...fresh);
    this.clone.write({ [path]: `${lines.join("\n")}\n` });
    return fresh;
  }

  /** Changes those of `lines` that only their change wrote, in whichever layout they are. */
  rewrite(lines: string[], change: (statement: string) => string) {
    for (const witness of lines.filter((line) => line.startsWith("value")).map(witnessOf)) {
      const file = this.clone
        .git("grep", "--untracked", "--files-with-matches", "--fixed-strings", witness)
        .split("\n")[0];
      this.clone.write({ [file]: this.clone.read(file).replace(new RegExp(`${witness}[^)]*\\);?`), change) });
    }
  }

  /** As a formatter would: other spacing, and no semicolon. It wraps no line, since a merge could then cut a statement in two. */
  format(lines: string[]) {
    this.rewrite(lines, (statement) => statement.replace(/\((\d+), 'x'\);/, "( $1,'x' )"));
  }

  async publish() {
    const { note } = await writeNote(
      this.store(),
      { kind: "change", summary: "Noted", why: "Reason" },
      { agent: undefined, cwd: this.clone.dir },
    );
    await catchUpPrivateLog(this.store());
    const plan = () => planPublish(this.store(), [note.id], {});
    // Nothing leaves of an untracked file, so the writer adds those that the preview names.
    const first = await plan();
    const [{ untracked = [] }] = first.notes;
    if (untracked.length > 0) this.clone.git("add", "--", ...untracked);
    await applyPublish(this.store(), untracked.length > 0 ? await plan() : first);
    return note.id;
  }
}

async function play(plan: Plan): Promise<Outcome[]> {
  const sandbox = new Sandbox();
  try {
    const [author] = sandbox.team("author");
    const project = new Project(author);
    const base = (file: string) =>
      Array.from({ length: 24 }, (_, at) => (at % 8 === 7 ? BOILERPLATE[2] : `base ${file} ${at};`)).join("\n");
    // The union driver settles each conflict by keeping both sides, as people often do.
    author.commit("Base", {
      ".gitattributes": "* merge=union\n",
      ...Object.fromEntries(FILES.map((file) => [file, `${base(file)}\n`])),
    });
    const notes: { id: string; landing: string; witness: string }[] = [];
    for (const [at, step] of plan.entries()) notes.push(...(await playBranch(project, step, `topic-${at}`)));
    author.git("push", "--quiet", "origin", "main", "refs/logbook/*:refs/logbook/*");

    const reader = new Project(sandbox.anonymous("reader"));
    reader.clone.git("fetch", "--quiet", "origin", "+refs/logbook/log/*:refs/logbook-remote/origin/log/*");
    const placed = await withReader(reader.store(), {}, (site) => {
      const all = filterNotes(site.index, {});
      const placements = placeNotes(site, all);
      return new Map(all.map(({ key, note }) => [note.id, placements.get(key)]));
    });
    return notes.map(({ id, landing, witness }) => {
      // The truth comes from git: the first commit that has a line which only the noted change wrote.
      const expected =
        author.git("log", "--reverse", "--no-merges", "--format=%H", `-S${witness}`, "main").split("\n")[0] || null;
      return { landing, expected, found: placed.get(id)?.commit ?? null, via: placed.get(id)?.via ?? null };
    });
  } finally {
    sandbox.remove();
  }
}

async function playBranch(project: Project, { commits, rewrite, meanwhile, landing }: Plan[number], name: string) {
  const { clone } = project;
  const git = (...args: string[]) =>
    clone.gitWith({ env: { GIT_EDITOR: "true", GIT_SEQUENCE_EDITOR: "true" } }, ...args);
  const notes: { id: string; landing: string; witness: string }[] = [];
  git("checkout", "--quiet", "-b", name);
  const written: string[][] = [];
  for (const [at, { edits, note, isFormatted }] of commits.entries()) {
    const lines = edits.flatMap((one) => project.apply(one));
    written.push(lines);
    const witness = witnessOf(lines.find((line) => line.startsWith("value")) ?? "");
    if (note === "uncommitted") notes.push({ id: await project.publish(), landing, witness });
    if (isFormatted) project.format(lines);
    clone.commit(`Work ${at} of ${name}`);
    if (note === "after") notes.push({ id: await project.publish(), landing, witness });
  }
  rewriteBranch(project, git, rewrite, commits.at(-1)?.edits[0], written.at(-1) ?? []);

  git("checkout", "--quiet", "main");
  const [first] = commits[0].edits;
  for (const { edit: other, kind } of meanwhile) {
    const renamed = project.files[other.file];
    if (kind === "rename" && renamed) {
      project.files[other.file] = renamed.replace(/\.\w+$/, "_x$&");
      git("mv", renamed, project.files[other.file]);
    } else if (kind === "same-lines" && first.file < FILES.length) {
      // The noted lines less the one that tells them apart, in another file.
      project.apply({ ...other, file: (first.file + 1) % FILES.length }, [
        ...written[0]
          .filter((line) => !notes.some(({ witness }) => line.startsWith(witness)))
          .slice(0, first.added - 1),
        project.line(),
      ]);
    } else {
      project.apply(kind === "same-place" ? { ...first, added: other.added } : other);
    }
    clone.commit(kind === "same-message" ? `Work 0 of ${name}` : `Other ${project.line()}`.replace("value", "step"));
  }
  land(git, landing, name);
  git("branch", "--quiet", "-D", name);
  return notes;
}

function rewriteBranch(
  project: Project,
  git: (...args: string[]) => string,
  rewrite: string,
  last: Edit | undefined,
  lines: string[],
) {
  if (rewrite === "none" || !last) return;
  if (rewrite === "reword") return void git("commit", "--quiet", "--amend", "--message", "Said better");
  if (rewrite === "review" || rewrite === "tweak" || rewrite === "format") {
    // A reviewer has one of the noted lines replaced, where there are enough of them, or one number changed.
    if (rewrite === "review") project.rewrite(lines.length >= 5 ? lines.slice(-1) : [], () => project.line());
    if (rewrite === "tweak") project.rewrite(lines.slice(-1), (statement) => statement.replace(/(?<=\( ?)\d+/, "0"));
    if (rewrite === "format") project.format(lines);
    return void project.clone.commit("Address review");
  }
  project.apply(last);
  git("add", "--all");
  git("commit", "--quiet", ...(rewrite === "amend" ? ["--amend", "--no-edit"] : ["--fixup=HEAD"]));
  if (rewrite === "autosquash") git("rebase", "--quiet", "--interactive", "--autosquash", "main");
}

function land(git: (...args: string[]) => string, landing: string, name: string) {
  if (landing === "merge") git("merge", "--quiet", "--no-ff", "--no-edit", name);
  if (landing === "cherry-pick") git("cherry-pick", "--allow-empty", `main..${name}`);
  if (landing === "rebase") {
    git("rebase", "--quiet", "main", name);
    git("checkout", "--quiet", "main");
    git("merge", "--quiet", "--ff-only", name);
  }
  if (!landing.startsWith("squash")) return;
  const listing = landing === "squash-listing" ? git("log", "--reverse", "--format=* %s", `main..${name}`) : "";
  git("merge", "--quiet", "--squash", name);
  const byMaintainer = landing === "squash" ? ["--author", "Maintainer <maintainer@example.com>"] : [];
  git("commit", "--quiet", ...byMaintainer, "--message", `A new message (#1)\n\n${listing}`);
}

export async function measurePlacement(seed: number, numRuns: number) {
  const outcomes: (Outcome & { history: number })[] = [];
  for (const [at, plan] of fc.sample(history, { seed, numRuns, unbiased: true }).entries())
    outcomes.push(...(await play(plan)).map((outcome) => ({ ...outcome, history: at })));
  const landed = outcomes.filter(({ expected }) => expected !== null);
  return {
    outcomes,
    landed,
    placed: landed.filter(({ expected, found }) => found === expected),
    wrong: outcomes.filter(({ expected, found }) => found !== null && found !== expected),
  };
}
