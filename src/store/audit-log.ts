// A line for everything that left this clone or was withdrawn, in the Python tool's form.
import { join } from "node:path";
import { localSeconds } from "../platform/clock.ts";
import { appendLines } from "../platform/files.ts";
import type { Store } from "./store.ts";

export interface AuditEvent {
  readonly action: "publish" | "push";
  /** A record's id, or for a push the commit. */
  readonly id: string;
  readonly ref: string;
  readonly remote?: string;
}

export function auditPath(store: Store): string {
  return join(store.dir, "audit.log");
}

export function recordAudit(store: Store, events: readonly AuditEvent[]): void {
  const time = localSeconds(Date.now());
  const line = ({ action, id, ref, remote }: AuditEvent): string =>
    `${time} ${action} ${id} -> ${ref}${remote ? ` on ${remote}` : ""}`;
  appendLines(auditPath(store), events.map(line));
}
