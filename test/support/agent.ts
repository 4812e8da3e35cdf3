// Plays an agent's session against the real hook, with payloads captured from the real clients.
import fs from "node:fs";
import { type Folder, recordId } from "./sandbox.ts";

/** A captured payload, moved into `clone`. */
export function captured(host: string, name: string, clone: Folder) {
  const text = fs.readFileSync(`fixtures/hosts/${host}/${name}.json`, "utf8");
  return JSON.parse(text.replaceAll("/home/user", clone.sandbox.env.HOME).replaceAll(/(?<!\w)\/repo\b/g, clone.dir));
}

/** What the hook prints, parsed. It must exit 0 and leave stderr empty. */
export function deliver(clone: Folder, host: string, event: string, payload: object, env?: Record<string, string>) {
  const { status, stdout, stderr } = clone.run(["hook", host, event], { input: JSON.stringify(payload), env });
  if (status !== 0 || stderr) throw new Error(`The hook exited ${status}: ${stderr}`);
  return stdout ? JSON.parse(stdout) : undefined;
}

export class ClaudeSession {
  constructor(
    readonly clone: Folder,
    readonly id = recordId(),
  ) {}

  /** `name` is a captured payload's, which starts with its event. */
  reply(name: string, changes: object = {}, env?: Record<string, string>) {
    const ids = { session_id: this.id, cwd: this.clone.dir, tool_use_id: recordId(), prompt_id: recordId() };
    const payload = { ...captured("claude-code", name, this.clone), ...ids, ...changes };
    return deliver(this.clone, "claude-code", payload.hook_event_name, payload, env);
  }

  context(name: string, changes?: object, env?: Record<string, string>): string {
    return this.reply(name, changes, env)?.hookSpecificOutput?.additionalContext ?? "";
  }

  read(file: string, changes = {}) {
    return this.context("PostToolUse-Read", { tool_input: { file_path: this.clone.path(file) }, ...changes });
  }

  readLines(file: string, first: number, last: number) {
    return this.read(file, {
      tool_input: { file_path: this.clone.path(file), offset: first, limit: last - first + 1 },
    });
  }

  /** Makes the edit, and then tells the hook. */
  replace(file: string, old_string: string, new_string: string) {
    this.clone.write({ [file]: this.clone.read(file).replace(old_string, () => new_string) });
    return this.context("PostToolUse-Edit", {
      tool_input: { file_path: this.clone.path(file), old_string, new_string },
    });
  }

  edit(file: string) {
    return this.context("PostToolUse-Edit", { tool_input: { file_path: this.clone.path(file) } });
  }

  shell(command: string, exit = 0, output = "") {
    return exit === 0
      ? this.context("PostToolUse-Bash", { tool_input: { command }, tool_response: { stdout: output } })
      : this.context("PostToolUseFailure-Bash-failed", {
          tool_input: { command },
          error: `Exit code ${exit}\n${output}`,
        });
  }

  mend(file: string) {
    this.shell("npm test", 1);
    this.edit(file);
    this.shell("npm test");
  }

  commit(message: string, files: Record<string, string>) {
    const oid = this.clone.commit(message, files);
    this.shell("git commit -m message", 0, `[main ${oid.slice(0, 7)}] ${message}`);
  }

  stop(changes?: object, env?: Record<string, string>) {
    return this.context("Stop", changes, env);
  }
}
