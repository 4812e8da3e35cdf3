// Real git in scratch repositories, with a private home and none of the caller's variables.
import { spawn, spawnSync } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gitFromShell } from "./quick/git-from-shell.cjs";
import { HAS_HELPERS } from "./quick/helper.cjs";
import { prepare } from "./quick/prepared.ts";
import { runInResident } from "./quick/resident.ts";

export const PROJECT = resolve(process.env.npm_config_local_prefix ?? ".");
export const LAUNCHER = join(PROJECT, "bin/logbook.js");

/** Each commit, fetch and push would otherwise start one more git, to look for upkeep. */
const GIT_CONFIG = `[init]
\tdefaultBranch = main
[gc]
\tauto = 0
[maintenance]
\tauto = false
[receive]
\tautogc = false
`;

export interface Run {
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface RunOptions {
  input?: string | Buffer;
  env?: Record<string, string>;
  cwd?: string;
}

export function userId(email: string) {
  return createHash("sha256").update(email).digest("hex").slice(0, 10);
}

export function recordId(time = Date.now()) {
  return `${time.toString(16).padStart(11, "0")}-${randomBytes(4).toString("hex")}`;
}

export class Sandbox {
  readonly dir = fs.realpathSync.native(fs.mkdtempSync(join(tmpdir(), "logbook-test-")));
  readonly env: Record<string, string>;
  readonly remote: Folder;

  constructor(...initFlags: string[]) {
    const home = join(this.dir, "home");
    fs.mkdirSync(home);
    fs.writeFileSync(join(home, ".gitconfig"), GIT_CONFIG);
    this.env = { PATH: process.env.PATH ?? "", HOME: home, TMPDIR: home, TZ: "UTC", GIT_CONFIG_NOSYSTEM: "1" };
    // On a busy machine a hook would give up, and a test of what it says would fail by chance. Benchmarks get no help.
    if (process.env.VITEST) this.env.LOGBOOK_HOOK_PATIENCE = "10";
    // Windows has its own names for these, and no network without SystemRoot.
    if (process.platform === "win32")
      Object.assign(this.env, { USERPROFILE: home, TEMP: home, TMP: home, SystemRoot: process.env.SystemRoot });
    this.remote = this.bare("remote.git", ...initFlags);
  }

  folder(name: string) {
    fs.mkdirSync(join(this.dir, name), { recursive: true });
    return new Folder(this, name);
  }

  bare(name: string, ...flags: string[]) {
    const folder = this.folder(name);
    folder.git("init", "--quiet", "--bare", ...flags);
    return folder;
  }

  /** A clone with no identity and no `init`. It goes through `file://`, so that it gets only reachable objects. */
  anonymous(name: string, ...flags: string[]) {
    this.folder(".").git("clone", "--quiet", ...flags, this.remote.url, name);
    return new Folder(this, name);
  }

  clone(name: string, person = name, ...flags: string[]) {
    const clone = this.anonymous(name, ...flags, "-c", `user.name=${person}`, "-c", `user.email=${person}@example.com`);
    clone.ok("init");
    return clone;
  }

  /** Clones that each have a commit on main, and so trust one another. */
  team(...names: string[]) {
    const clones = names.map((name) => new Folder(this, name));
    const isCopy = prepare(this.dir, [names, this.env], () => {
      for (const name of names) {
        const clone = this.clone(name);
        clone.commit(`Add ${name}`, { [`people/${name}.txt`]: `${name}\n` });
        clone.git("push", "--quiet", "--set-upstream", "origin", "main");
      }
      for (const clone of clones.slice(0, -1)) clone.git("pull", "--quiet");
    });
    if (isCopy) for (const clone of clones) clone.git("update-index", "--refresh");
    return clones;
  }

  /** A process that a git hook left running may still be writing here. */
  remove(triesLeft = 20) {
    try {
      fs.rmSync(this.dir, { recursive: true, force: true, maxRetries: 2 });
    } catch (error) {
      if (triesLeft === 0) throw error;
      this.remove(triesLeft - 1);
    }
  }
}

export class Folder {
  readonly dir: string;

  constructor(
    readonly sandbox: Sandbox,
    name: string,
  ) {
    this.dir = join(sandbox.dir, name);
  }

  get url() {
    return pathToFileURL(this.dir).href;
  }

  get config() {
    return JSON.parse(this.read(".git/logbook/config.json"));
  }

  get ownRef() {
    return `refs/logbook/log/${this.config.user}/${this.config.device}`;
  }

  configure(changes: object) {
    this.write({ ".git/logbook/config.json": JSON.stringify({ ...this.config, ...changes }) });
  }

  path(name: string) {
    return join(this.dir, name);
  }

  read(name: string) {
    return fs.readFileSync(this.path(name), "utf8");
  }

  write(files: Record<string, string | Buffer | null>, mode?: number) {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(dirname(this.path(name)), { recursive: true });
      if (content === null) fs.rmSync(this.path(name), { recursive: true });
      else fs.writeFileSync(this.path(name), content, { mode });
    }
  }

  spawnOptions({ env, cwd }: RunOptions = {}) {
    return { cwd: this.path(cwd ?? "."), env: { ...this.sandbox.env, ...env } };
  }

  exec(command: string, args: string[], options: RunOptions = {}): Run {
    const result = spawnSync(command, args, {
      ...this.spawnOptions(options),
      input: options.input ?? "",
      maxBuffer: 1 << 29,
    });
    return asText(result);
  }

  /** For a step that must succeed. To see what a user of git would, with its hooks, use `exec`. */
  gitWith(options: RunOptions, ...args: string[]) {
    const result = gitFromShell(args, { ...this.spawnOptions(options), input: options.input });
    return succeeded(result ? asText(result) : this.exec("git", args, options), ["git", ...args]).trimEnd();
  }

  git(...args: string[]) {
    return this.gitWith({}, ...args);
  }

  commit(message: string, files: Record<string, string | Buffer | null> = {}) {
    this.write(files);
    this.git("add", "--all");
    this.git("commit", "--quiet", "--allow-empty", "--message", message);
    return this.git("rev-parse", "HEAD");
  }

  /** Runs the built command, in a process that is already started unless the options are for Node itself. */
  run(args: string[], options: RunOptions = {}): Run {
    if (!HAS_HELPERS || options.env?.NODE_OPTIONS) return this.runAlone(args, options);
    return runInResident(LAUNCHER, { args, ...this.spawnOptions(options) }, options.input ?? "");
  }

  /** In a process of its own, through the launcher. */
  runAlone(args: string[], options?: RunOptions) {
    return this.exec(process.execPath, [LAUNCHER, ...args], options);
  }

  /** Runs alongside the test. With `holdStdin`, the input is sent but the stream is never closed. */
  start(args: string[], options: RunOptions & { holdStdin?: boolean } = {}) {
    const child = spawn(process.execPath, [LAUNCHER, ...args], { ...this.spawnOptions(options), stdio: "pipe" });
    const run: Run = { status: null, stdout: "", stderr: "" };
    child.stdout.on("data", (text) => (run.stdout += text));
    child.stderr.on("data", (text) => (run.stderr += text));
    child.stdin.write(options.input ?? "");
    if (!options.holdStdin) child.stdin.end();
    return new Promise<Run>((done) => child.on("close", (status) => done({ ...run, status })));
  }

  ok(...args: string[]) {
    return succeeded(this.run(args), args);
  }

  json(...args: string[]) {
    return JSON.parse(this.ok(...args, "--json"));
  }

  /** The error of a command that must fail, with its exit code. */
  error(args: string[], options?: RunOptions) {
    const { status, stdout } = this.run([...args, "--json"], options);
    return { status, ...JSON.parse(stdout).error };
  }

  note(summary: string, ...flags: string[]): string {
    const why = flags.includes("--why") ? [] : ["--why", "It had to be so"];
    return this.ok("note", "--summary", summary, ...why, ...flags).match(/recorded (\S+)/)?.[1] ?? "";
  }

  share(summary: string, ...flags: string[]) {
    const id = this.note(summary, ...flags);
    this.ok("publish", id, "--yes", "--push");
    return id;
  }

  summaries(...flags: string[]): string[] {
    return this.json("list", "--all", ...flags).map((view) => view.body.summary);
  }

  published(id: string) {
    return JSON.parse(this.git("show", `${this.ownRef}:entries/${id}.json`));
  }

  /** What the real hook adds to the agent's context. */
  hook(event: string, payload: object): string {
    const input = JSON.stringify({ session_id: recordId(), cwd: this.dir, hook_event_name: event, ...payload });
    const reply = succeeded(this.run(["hook", "claude-code", event], { input }), ["hook"]);
    return reply ? JSON.parse(reply).hookSpecificOutput.additionalContext : "";
  }

  prompt(prompt: string, session_id = recordId()) {
    return this.hook("UserPromptSubmit", { prompt, session_id });
  }

  /** Every object of the repository, reachable or not. */
  allObjects() {
    return this.git("cat-file", "--batch", "--batch-all-objects");
  }

  /** Writes a ref by hand, as another tool or a hostile writer could. Null removes a file of `parent`. */
  forgeRef(ref: string, files: Record<string, string | Buffer | object | null>, parent?: string) {
    const header = `commit ${ref}\ncommitter logbook <logbook@localhost> 1700000000 +0000\ndata 6\nforged\n`;
    const parts = Object.entries(files).flatMap(([name, content]) => {
      if (content === null) return [`D ${name}\n`];
      const bytes = Buffer.from(
        typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content),
      );
      return [`M 100644 inline ${name}\ndata ${bytes.length}\n`, bytes, "\n"];
    });
    const stream = [`reset ${ref}\n`, header, parent ? `from ${parent}\n` : "", ...parts];
    this.gitWith(
      { input: Buffer.concat(stream.map((part) => Buffer.from(part))) },
      "fast-import",
      "--quiet",
      "--force",
    );
    return this.git("rev-parse", ref);
  }
}

function asText({ status, stdout, stderr }): Run {
  return { status, stdout: String(stdout), stderr: String(stderr) };
}

function succeeded({ status, stdout, stderr }: Run, args: string[]) {
  if (status !== 0) throw new Error(`${args.join(" ")} exited ${status}\n${stdout}${stderr}`);
  return stdout;
}

/** Files for `forgeRef`: one well-formed record for each set of fields. */
export function entries(...records: Record<string, unknown>[]) {
  return Object.fromEntries(
    records.map((fields) => {
      const record = { id: recordId(), kind: "finding", provenance: "agent-written", ...fields };
      return [`entries/${record.id}.json`, record];
    }),
  );
}
