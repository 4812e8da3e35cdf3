// For a host that takes no context after a tool call. The files are remembered, and their notes are chosen, and marked
// as shown, only when the host next listens.
import fs from "node:fs";
import { join } from "node:path";
import type { HookEvent, Reply } from "../../hosts/events.ts";
import type { LineWindow } from "../../journal/file-parts.ts";
import { activitiesOf } from "../../journal/shell/activity.ts";
import { appendLines, ifPresent, ifWritable, readLines } from "../../platform/files.ts";
import { parseJsonOrUndefined } from "../../platform/json.ts";
import { resolveTyped } from "../../platform/native-path.ts";
import { userStateFolder } from "../../platform/user-state.ts";
import { cloneOfFile } from "../../store/clones.ts";
import { sessionName } from "../../store/sessions.ts";
import type { Call } from "./call.ts";
import { respondInPlace } from "./places.ts";
import { joined } from "./session-start.ts";

/** A file, and perhaps the first and last of its lines. An edit's text is not kept. */
type Touch = readonly [file: string, start?: number, end?: number | null];

export async function respondOrPutOff(call: Call): Promise<Reply> {
  const { event, folder } = call;
  const reply = await respondInPlace(call);
  if (!event.session) return reply;
  // Not in a clone, since one session may work in several.
  const path = join(userStateFolder(), "touched", sessionName(event.session));
  if (event.isDeaf) {
    const touches = touchesIn(event, folder).filter(([file]) => !file.includes("\0") && cloneOfFile(file, folder));
    if (touches.length > 0)
      ifWritable(() =>
        appendLines(
          path,
          touches.map((touch) => JSON.stringify(touch)),
        ),
      );
    return reply;
  }
  const touches = event.kind === "files" || event.kind === "prompt" ? take(path) : [];
  if (touches.length === 0) return reply;
  const parts = touches.flatMap(([file, start, end]) =>
    start ? { file, start, end: end ?? Number.POSITIVE_INFINITY } : [],
  );
  const read = [...new Set(touches.map(([file]) => file))];
  const later = await respondInPlace({
    ...call,
    event: { kind: "files", session: event.session, cwd: event.cwd, read, parts },
  });
  return { ...reply, context: joined(reply.context, later.context) };
}

function touchesIn(event: HookEvent, folder: string): Touch[] {
  const touchesOf = (file: string, windows: readonly LineWindow[]): Touch[] =>
    windows.length > 0 ? windows.map(({ start, end }) => [file, start, end]) : [[file]];
  if (event.kind === "command") {
    return activitiesOf(event, folder).flatMap((activity) =>
      activity.kind === "read"
        ? activity.files
            .map((file) => resolveTyped(activity.folder, file))
            .filter(fs.existsSync)
            .flatMap((file) => touchesOf(file, activity.lines))
        : [],
    );
  }
  if (event.kind !== "files") return [];
  const { read = [], written = [], edited = [], parts = [] } = event;
  return [...read, ...written, ...edited].flatMap((file) =>
    touchesOf(
      resolveTyped(folder, file),
      parts.flatMap((part) => (part.file === file && "start" in part ? part : [])),
    ),
  );
}

/** Of two hooks for one event, only one gets them. */
function take(path: string): Touch[] {
  const taken = `${path}.${process.pid}`;
  if (!fs.existsSync(path) || !ifPresent(() => [fs.renameSync(path, taken)])) return [];
  const lines = readLines(taken).map(parseJsonOrUndefined);
  fs.rmSync(taken);
  return lines.filter((line): line is Touch => Array.isArray(line) && typeof line[0] === "string");
}
