// Scratch clones of one bare remote, sealed off from the user's own settings, and the real commands run in them.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { scratchGit, scratchGitAside } from "../git/scratch.ts";
import { AGENT_VARIABLES } from "../hosts/agent-shell.ts";
import { LogbookError } from "../platform/errors.ts";
import { programToStart } from "../platform/programs.ts";

export interface Claim {
  readonly text: string;
  readonly holds: boolean;
}

export type Beat =
  | { readonly type: "scene"; readonly title: string; readonly text: string }
  | { readonly type: "command"; readonly who: string; readonly line: string }
  | { readonly type: "output"; readonly text: string }
  | ({ readonly type: "claim" } & Claim);

export class Stage {
  readonly claims: Claim[] = [];
  readonly env: NodeJS.ProcessEnv;
  #scenes = 0;

  constructor(
    readonly folder: string,
    readonly launcher: string,
    readonly tell: (beat: Beat) => void,
  ) {
    const home = join(folder, "home");
    fs.mkdirSync(home, { recursive: true });
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^(?:GIT|LOGBOOK)_/.test(name) && !AGENT_VARIABLES.includes(name),
    );
    this.env = {
      ...Object.fromEntries(inherited),
      HOME: home,
      USERPROFILE: home,
      XDG_CONFIG_HOME: home,
      GIT_CONFIG_NOSYSTEM: "1",
    };
    scratchGit({ root: folder, env: this.env }, ["init", "--quiet", "--bare", "--initial-branch=main", "remote.git"]);
  }

  scene(title: string, text: string): void {
    this.tell({ type: "scene", title: `${++this.#scenes}. ${title}`, text });
  }

  claim(text: string, holds: boolean): void {
    this.claims.push({ text, holds });
    this.tell({ type: "claim", text, holds });
  }

  canSign(): boolean {
    const [major = 0, minor = 0] =
      scratchGit({ root: this.folder, env: this.env }, ["version"]).match(/\d+/g)?.map(Number) ?? [];
    return major * 1000 + minor >= 2034 && !spawnSync(programToStart("ssh-keygen"), ["-?"], { stdio: "ignore" }).error;
  }

  /** Whether any object of a repository here, reachable or not, holds `text`. */
  objectsHold(repository: string, text: string): boolean {
    const place = { root: join(this.folder, repository), env: this.env };
    return scratchGit(place, ["cat-file", "--batch", "--batch-all-objects"]).includes(text);
  }
}

export class Actor {
  readonly root: string;
  readonly email: string;
  #sessions = 0;

  constructor(
    readonly stage: Stage,
    readonly name: string,
  ) {
    this.root = join(stage.folder, name);
    this.email = `${name}@example.com`;
    const settings = [`user.name=${name}`, `user.email=${this.email}`].flatMap((setting) => ["--config", setting]);
    scratchGit({ root: stage.folder, env: stage.env }, ["clone", "--quiet", ...settings, "remote.git", name]);
  }

  git(...args: string[]): string {
    return scratchGit({ root: this.root, env: this.stage.env }, args);
  }

  commit(message: string, files: Record<string, string>): string {
    for (const [path, content] of Object.entries(files)) {
      fs.mkdirSync(dirname(join(this.root, path)), { recursive: true });
      fs.writeFileSync(join(this.root, path), content);
    }
    this.git("add", "--all");
    this.git("commit", "--quiet", "--message", message);
    return this.git("rev-parse", "HEAD");
  }

  forgetIdentity(): void {
    fs.rmSync(join(this.root, ".git", "logbook"), { recursive: true });
  }

  /** Runs a command off stage. */
  quietly(args: readonly string[], input = ""): string {
    const options = { cwd: this.root, env: this.stage.env, input, encoding: "utf8" } as const;
    const { status, stdout, stderr } = spawnSync(process.execPath, [this.stage.launcher, ...args], options);
    if (status === 0) return stdout.trimEnd();
    throw new LogbookError("demo-failed", `\`logbook ${args[0]}\` failed in the demo: ${stderr.trim()}`, {
      hint: "Run `logbook demo --dir <folder>` to keep the clones and look into them.",
    });
  }

  /** Runs a command, and shows it with the lines of its output that `shown` matches. */
  logbook(args: readonly string[], shown = /./): string {
    const words = args.map((arg) => (/\s/.test(arg) ? JSON.stringify(arg) : arg));
    const line = `logbook ${words.join(" ")}`.replace(/" --/g, '" \\\n        --');
    this.stage.tell({ type: "command", who: this.name, line });
    const output = this.quietly(args);
    const lines = output.split("\n").filter((text) => shown.test(text));
    if (lines.length > 0) this.stage.tell({ type: "output", text: lines.join("\n") });
    return output;
  }

  /** Gives what the push says beside git's own lines. */
  pushes(branch: string): string {
    this.stage.tell({ type: "command", who: this.name, line: `git push origin ${branch}` });
    const said = scratchGitAside({ root: this.root, env: this.stage.env }, ["push", "--quiet", "origin", branch]);
    this.stage.tell({ type: "output", text: said });
    return said;
  }

  /** Gives what the real hook shows the person. */
  startsSession(): string {
    this.stage.tell({ type: "command", who: this.name, line: "claude" });
    const payload = JSON.stringify({ session_id: `demo-${++this.#sessions}`, cwd: this.root, source: "startup" });
    const reply = this.quietly(["hook", "claude-code", "SessionStart"], payload);
    const message: string = (reply && JSON.parse(reply).systemMessage) ?? "";
    this.stage.tell({ type: "output", text: message });
    return message;
  }

  /** Sends a prompt through the real hook, and gives what the agent would find in its context. */
  asksAgent(prompt: string, { newSession } = { newSession: true }): string {
    if (newSession) this.#sessions++;
    this.stage.tell({ type: "command", who: this.name, line: `claude ${JSON.stringify(prompt)}` });
    const payload = JSON.stringify({ session_id: `demo-${this.#sessions}`, cwd: this.root, prompt });
    const reply = this.quietly(["hook", "claude-code", "UserPromptSubmit"], payload);
    const context: string = reply ? JSON.parse(reply).hookSpecificOutput.additionalContext : "";
    this.stage.tell({ type: "output", text: context || "(the hook adds nothing)" });
    return context;
  }
}

export function recordedId(output: string): string {
  return output.match(/recorded (\S+)/)?.[1] ?? "";
}
