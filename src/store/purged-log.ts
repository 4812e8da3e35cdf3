// The tombstones that this clone has seen, each under the ref it stood in. A ref that is rolled back
// cannot bring its purged notes back, even if the index is deleted meanwhile.
import { join } from "node:path";
import { appendIfWritable, readLines } from "../platform/files.ts";
import type { Store, Writer } from "./store.ts";
import type { Verdict } from "./verdict.ts";

type Sighting = Writer & { readonly id: string; readonly verdict: Verdict };

export interface PurgedLog {
  remember(tombstones: readonly Sighting[]): void;
  covers(copy: Sighting): boolean;
}

export function openPurgedLog(store: Store): PurgedLog {
  const path = join(store.dir, "purged.log");
  const lines = new Set(readLines(path));
  const lineOf = ({ user, device, id, verdict }: Sighting): string => `${user}/${device} ${id} ${verdict}`;
  return {
    remember(tombstones) {
      const fresh = [...new Set(tombstones.map(lineOf))].filter((line) => !lines.has(line));
      for (const line of fresh) lines.add(line);
      appendIfWritable(path, fresh);
    },
    // Anyone could have forged an unsigned tombstone. If the writer signs the note afterwards, someone did.
    covers: (copy) =>
      lines.has(lineOf({ ...copy, verdict: "verified" })) ||
      (copy.verdict !== "verified" && lines.has(lineOf({ ...copy, verdict: "unverified" }))),
  };
}
