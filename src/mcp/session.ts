// The server's session, in the journal of each repository that it works in. Its claims stand while it is open.
import fs from "node:fs";
import { appendEvents } from "../journal/append.ts";
import { recentEvents } from "../journal/read.ts";
import { streamPath } from "../journal/streams.ts";
import { asUserError } from "../platform/errors.ts";
import { randomHex } from "../platform/hash.ts";
import type { Store } from "../store/store.ts";
import { SERVER_SESSION } from "../tasks/capture/todo-memory.ts";

export class Session {
  readonly id: string;
  readonly #opened = new Map<string, { store: Store; agent: string }>();

  /** Where the host names its session, the server, the hooks and the agent's shell are all one. */
  constructor(hostSession: string | undefined) {
    this.id = hostSession ?? `${SERVER_SESSION}${randomHex(12)}`;
  }

  /** Also after `session-summary` has closed it, should the work go on. */
  open(store: Store, agent: string): void {
    if (this.#isOpen(store)) return;
    ifWritable(() => {
      appendEvents(store, this.id, [{ event_type: "session_start", agent, summary: "Session started (MCP)" }]);
      this.#opened.set(store.dir, { store, agent });
    });
  }

  /** A session that makes calls has not gone quiet. */
  touch(store: Store): void {
    const path = streamPath(store, this.id);
    if (fs.existsSync(path)) ifWritable(() => fs.utimesSync(path, new Date(), new Date()));
  }

  /** Only where it was opened here: a session that a hook opened is the hook's to close. */
  close(): void {
    for (const { store, agent } of this.#opened.values()) {
      const end = { event_type: "session_end", agent, summary: "Session ended (MCP)" };
      if (this.#isOpen(store)) ifWritable(() => appendEvents(store, this.id, [end]));
    }
  }

  #isOpen(store: Store): boolean {
    const last = recentEvents(store, this.id).at(-1);
    return last !== undefined && last.event_type !== "session_end";
  }
}

function ifWritable(write: () => void): void {
  try {
    write();
  } catch (error) {
    if (!["no-permission", "disk-full"].includes(asUserError(error).code)) throw error;
  }
}
