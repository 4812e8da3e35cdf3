// The MCP server's session, in the journal of each repository that it works in. Its claims stand while it is open.

import fs from "node:fs";
import type { Repository } from "../git/repository.ts";
import { locateRepository, openRepository } from "../git/repository.ts";
import { agentOfClient, agentOfShell, sessionOfShell } from "../hosts/agent-shell.ts";
import { appendEvents } from "../journal/append.ts";
import { recentEvents } from "../journal/read.ts";
import { streamPath } from "../journal/streams.ts";
import { errorCode, errorMessage } from "../platform/errors.ts";
import { ifWritable } from "../platform/files.ts";
import { randomHex } from "../platform/hash.ts";
import { repairIfChanged } from "../setup/background.ts";
import { clonesBelow, locateClone } from "../store/clones.ts";
import type { Store } from "../store/store.ts";
import { openStore, requireWriter } from "../store/store.ts";
import { SERVER_SESSION } from "../tasks/capture/todo-memory.ts";
import { BAD_STATUSES, readStatusFile, STATUSES_PATH } from "../tasks/model/status-file.ts";
import { DEFAULT_STATUSES, type Statuses } from "../tasks/model/statuses.ts";
import type { Caller } from "./caller.ts";

const THROWN_AWAY =
  "Warning: this clone will be thrown away, and this with it. A reason lasts as a `Why:` trailer in the commit message.";

export class ServerSession {
  /** Where the host names its session, the server, the hooks and the agent's shell are all one. */
  readonly id: string = sessionOfShell(process.env) ?? `${SERVER_SESSION}${randomHex(12)}`;
  readonly #statusLists = new StatusLists();
  readonly #opened = new Map<string, { store: Store; agent: string }>();

  /** Readies one call. The repository is looked up afresh, so `init` or a new worktree needs no restart. */
  enter(
    place: Pick<Caller, "cwd" | "isNamed" | "launcher">,
    client: string,
    { opens }: { opens: boolean },
  ): { caller: Omit<Caller, "notify">; warnings: readonly string[] } {
    const store = openStore(openRepository(place.cwd, place.isNamed));
    requireWriter(store);
    // A server can outlive an upgrade, so the installation on disk does this.
    repairIfChanged(store, place.launcher);
    const agent = agentOfClient(client) ?? agentOfShell(process.env) ?? "mcp";
    const { statuses, warnings } = this.#statusLists.read(store.repo);
    if (opens) this.#open(store, agent);
    const loss = opens && store.config.throwaway ? [THROWN_AWAY] : [];
    this.#touch(store);
    return {
      caller: { ...place, agent, session: this.id, statuses, interactive: false },
      warnings: [...warnings, ...loss],
    };
  }

  /** Also after `session-summary` has closed it, should the work go on. */
  #open(store: Store, agent: string): void {
    if (this.#isOpen(store)) return;
    ifWritable(() => {
      appendEvents(store, this.id, [{ event_type: "session_start", agent, summary: "Session started (MCP)" }]);
      this.#opened.set(store.dir, { store, agent });
    });
  }

  /** A session that makes calls has not gone quiet. */
  #touch(store: Store): void {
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

/** By the clone that `folder` lies in, or else by those below it. Undefined if none is set up. */
export function toolSetAt(folder: string): "core" | "all" | undefined {
  const clone = locateClone(folder);
  const sets = (clone ? [clone] : clonesBelow(folder)).map((repo) => {
    try {
      return openStore(repo).config.mcp_tools ?? "all";
    } catch {
      // Each call then names the fault.
      return "core";
    }
  });
  return sets.includes("all") ? "all" : sets[0];
}

export function isInRepository(folder: string): boolean {
  return locateRepository(folder) !== undefined;
}

interface StatusList {
  /** Undefined if there has never been a usable list. Work on tasks then meets the file's fault. */
  readonly statuses: Statuses | undefined;
  readonly warnings: readonly string[];
}

/** The statuses in force in each worktree. A file that is being edited must not stop a session that is under way. */
class StatusLists {
  readonly #lastValid = new Map<string, { statuses: Statuses; isFromFile: boolean }>();

  read(repo: Repository): StatusList {
    const last = this.#lastValid.get(repo.root);
    const keeping = (statuses: Statuses, fault: string): StatusList => ({
      statuses,
      warnings: [`Warning: ${fault} The last valid list of statuses stays in force.`],
    });
    try {
      const fromFile = readStatusFile(repo);
      if (!fromFile && last?.isFromFile) return keeping(last.statuses, `${STATUSES_PATH} is gone.`);
      const statuses = fromFile ?? DEFAULT_STATUSES;
      this.#lastValid.set(repo.root, { statuses, isFromFile: fromFile !== undefined });
      return { statuses, warnings: [] };
    } catch (error) {
      if (errorCode(error) !== BAD_STATUSES) throw error;
      return last ? keeping(last.statuses, errorMessage(error)) : { statuses: undefined, warnings: [] };
    }
  }
}
