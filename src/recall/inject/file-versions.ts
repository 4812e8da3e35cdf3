// What a hook can find out of one file in the time that it has.
import fs from "node:fs";
import { join } from "node:path";
import { LARGEST_FILE } from "../../anchors/fingerprints/runs.ts";
import { ifPossible } from "../../anchors/worktree.ts";
import { readBlobs } from "../../git/objects/read-objects.ts";
import { asLines, type LineHistory, lineHistoryOf } from "../../index/history/line-history.ts";
import type { Reader } from "../../notes/read/reader.ts";

export function historyIfPossible(reader: Reader, path: string): LineHistory | undefined {
  const { store, blameDeadline } = reader;
  const repo = { ...store.repo, deadline: blameDeadline ?? store.repo.deadline };
  // What blame has no time for is done in the background, by whoever warms the file.
  return ifPossible({ ...reader, onUnfinished: undefined }, () =>
    lineHistoryOf({ ...reader, store: { ...store, repo } }, path),
  );
}

export function committedText(reader: Reader, path: string): string | undefined {
  return ifPossible(reader, () => {
    const [bytes] = readBlobs(reader.store.repo, [`HEAD:${path}`], LARGEST_FILE).values();
    return bytes && asLines(bytes);
  });
}

export function presentText({ store }: Reader, path: string): string | undefined {
  const location = join(store.repo.root, path);
  const stat = fs.statSync(location, { throwIfNoEntry: false });
  return stat?.isFile() && stat.size <= LARGEST_FILE ? asLines(fs.readFileSync(location)) : undefined;
}
