// What a session's todo list has said so far. Hooks run side by side, so lines are only added.
import { join } from "node:path";
import { appendLines, readLines } from "../../platform/files.ts";
import { sha256 } from "../../platform/hash.ts";
import { sessionFolder } from "../../store/sessions.ts";
import type { Store } from "../../store/store.ts";
import { gistOf } from "./reworded-steps.ts";

/** `title` is by the host's id for a todo, and `todo` by its task's id; `status` and `task` are by a title's mark. */
type Fact = "title" | "todo" | "status" | "task";

/** Starts the id of a session that the MCP server named itself, because its host gave it none. */
export const SERVER_SESSION = "mcp-";

/** Stands for a title, which may hold what should not be kept. */
export function markOf(title: string): string {
  return sha256(gistOf(title)).slice(0, 16);
}

export class TodoMemory {
  readonly #path: string | undefined;
  readonly #facts = new Map<string, string>();
  readonly #unsaved: string[] = [];

  /** With no session, nothing is remembered. */
  constructor(store: Store, session: string | undefined) {
    this.#path = session && join(sessionFolder(store, session), "todos");
    for (const line of this.#path ? readLines(this.#path) : []) {
      const [name = "", value = ""] = line.split(" ");
      this.#facts.set(name, value);
    }
  }

  get(fact: Fact, key: string): string | undefined {
    return this.#facts.get(nameOf(fact, key));
  }

  /** Whether that is news. `value` is one word. */
  set(fact: Fact, key: string, value: string): boolean {
    if (this.get(fact, key) === value) return false;
    this.#facts.set(nameOf(fact, key), value);
    this.#unsaved.push(`${nameOf(fact, key)} ${value}`);
    return true;
  }

  save(): void {
    if (this.#path) appendLines(this.#path, this.#unsaved.splice(0));
  }
}

function nameOf(fact: Fact, key: string): string {
  return `${fact}:${encodeURIComponent(key.toWellFormed())}`;
}
