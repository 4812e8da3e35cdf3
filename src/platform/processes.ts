// Tells whether the process that left a lock or a temporary file behind is still running.
import fs from "node:fs";
import { errorCode } from "./errors.ts";

export type Liveness = "running" | "gone" | "out-of-sight";

let ownMark: string | undefined;

/** `<id>.<start>.<namespace>`. An id can be reused, and means another process in another container. */
export function processMark(): string {
  ownMark ??= [process.pid, statusOf("self")?.start ?? "", ownNamespace()].join(".");
  return ownMark;
}

export function livenessOf(mark: string): Liveness {
  const [pid = "", start, namespace = ""] = mark.split(".");
  if (!(Number(pid) > 0)) return "gone";
  if (namespace !== processMark().split(".")[2]) return "out-of-sight";
  try {
    process.kill(Number(pid), 0);
  } catch (error) {
    if (errorCode(error) !== "EPERM") return "gone";
  }
  // A zombie still answers signals, and in a container nothing may ever reap it.
  const status = start ? statusOf(pid) : undefined;
  return status && (status.state === "Z" || status.start !== start) ? "gone" : "running";
}

/** Only Linux tells. */
function statusOf(pid: string): { state?: string; start?: string } | undefined {
  try {
    const stat = fs.readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    // A sandbox may show the /proc of another namespace, in which ids mean other processes.
    const isOurView = pid !== "self" || stat.startsWith(`${process.pid} `);
    return isOurView ? { state: fields[0], start: fields[19] } : undefined;
  } catch {
    return undefined;
  }
}

function ownNamespace(): string {
  try {
    return fs.readlinkSync("/proc/self/ns/pid").replace(/\D/g, "");
  } catch {
    return "";
  }
}
