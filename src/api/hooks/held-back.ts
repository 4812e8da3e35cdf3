// Tells the person, once for each writer, that only their word keeps that writer's work from the agent.

import fs from "node:fs";
import { join } from "node:path";
import { allSources } from "../../index/refresh/sources.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { createOnce, ifWritable } from "../../platform/files.ts";
import { plural } from "../../platform/text.ts";
import { describeHeldBack, listWriters } from "../../trust/writers.ts";
import type { Call } from "./call.ts";
import { reachesPerson } from "./to-person.ts";

const MOST_NAMED = 3;

export function heldBackNews(call: Call, reader: Reader): string[] {
  const { store, index, trust } = reader;
  if (reader.trouble || !reachesPerson(call, "SessionStart")) return [];
  const marker = (user: string): string => join(store.dir, "told", `untrusted-${user}`);
  // Counting everyone's notes is slow, and most sessions have no stranger to tell of.
  const hasStranger = allSources(index).some(
    ({ user, origin, verdict }) =>
      origin === "fetched" &&
      trust.audience.verdicts.includes(verdict) &&
      !trust.groundOf(user) &&
      !fs.existsSync(marker(user)),
  );
  const fresh = (hasStranger ? listWriters(reader) : []).filter(
    ({ user, held_back }) => held_back && ifWritable(() => createOnce(marker(user))),
  );
  const others = fresh.length - MOST_NAMED;
  return [
    ...fresh.slice(0, MOST_NAMED).flatMap(describeHeldBack),
    ...(others > 0 ? [`\`logbook trust\` lists ${plural(others, "more such writer")}.`] : []),
  ].map((line) => `Logbook: ${line}`);
}
