import { dirname, resolve } from "node:path";
import { locateRepository, offline, type Repository } from "../git/repository.ts";
import type { HookEvent } from "../hosts/host.ts";
import { withHurriedReader } from "../notes/reader.ts";
import { toRepoPath } from "../notes/typed-paths.ts";
import { OUT_OF_TIME, outOfTime } from "../platform/clock.ts";
import { errorCode } from "../platform/errors.ts";
import { inject } from "../recall/inject.ts";
import { forgetSession } from "../recall/shown.ts";
import { startCatchUp } from "../setup/catch-up.ts";
import { recordHookError } from "../store/hook-log.ts";
import { isRuined } from "../store/index/sqlite.ts";
import { openStore, type Store, writerOf } from "../store/store.ts";

/** Milliseconds for catching up, and then for whatever the answer itself needs from git. */
const TIME = { catchingUp: 450, answering: 300 };

/** The digest for one event; empty if there is none. In a clone without `init` it creates nothing. */
export async function answer(folder: string, event: HookEvent, launcher: string): Promise<string> {
  const repo = repositoryOf(folder, event);
  const store = repo && openStore(offline(repo));
  if (!store || !writerOf(store)) return "";
  if (event.forgets && event.session) forgetSession(store, event.session);
  const files = event.files.flatMap((file) => toRepoPath(store.repo, folder, file) ?? []);
  try {
    return await withHurriedReader(within(store, TIME.catchingUp), (reader) => {
      if (reader.trouble) dealWith(reader.trouble, store, launcher);
      const onUnfinished = (): void => dealWith(outOfTime(), store, launcher);
      return inject({ ...reader, store: within(store, TIME.answering), onUnfinished }, { ...event, files }).digest;
    });
  } catch (error) {
    dealWith(error, store, launcher);
    return "";
  }
}

/** An event about a file belongs to that file's repository, wherever the session started. */
function repositoryOf(folder: string, { files: [file] }: HookEvent): Repository | undefined {
  return (file ? locateRepository(dirname(resolve(folder, file))) : undefined) ?? locateRepository(folder);
}

function within(store: Store, milliseconds: number): Store {
  return { ...store, repo: { ...store.repo, deadline: Date.now() + milliseconds } };
}

function dealWith(trouble: unknown, store: Store, launcher: string): void {
  const isBehind = errorCode(trouble) === OUT_OF_TIME;
  try {
    if (!isBehind) recordHookError(store.dir, "reading the index", trouble);
    if (isBehind || isRuined(trouble)) startCatchUp(store, launcher);
  } catch {
    // .git is read-only. What the index has can still be injected.
  }
}
