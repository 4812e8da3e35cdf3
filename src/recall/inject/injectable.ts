// What keeps a note from an agent, however well it fits.

import { isStale } from "../../anchors/freshness-levels.ts";
import { hasLanded } from "../../anchors/placement/placement.ts";
import { isWorthTelling } from "../../index/refresh/choose-copy.ts";
import type { Reader } from "../../notes/read/reader.ts";
import type { NoteWithState } from "../../notes/read/state.ts";
import { isSetAside } from "../../notes/read/state.ts";
import { isTrusted } from "../../trust/trust.ts";
import { objectionToMessage, objectionToRecord } from "./from-history.ts";

export type Exclusion =
  "untrusted" | "policy" | "inferred" | "no-reason" | "superseded" | "reverted" | "not-in-history" | "on-command";

export function whyNotInjected(
  reader: Reader,
  held: NoteWithState,
  { isForCommand = false } = {},
): Exclusion | undefined {
  const { note, own, user, verdict, trust } = held;
  const { users, verdicts } = reader.trust.audience;
  if (!isTrusted(trust)) return "untrusted";
  if (!own && !(users.includes(user) && verdicts.includes(verdict))) return "policy";
  if (isSetAside(held)) return "superseded";
  if (!isWorthTelling(held)) return note.provenance === "inferred" ? "inferred" : "no-reason";
  if (note.body.on_command && !isForCommand) return "on-command";
  const objection = held.record
    ? objectionToRecord(reader, held.record.path)
    : held.ground && objectionToMessage(reader, held);
  if (objection) return objection;
  return holdsHere(reader, held) ? undefined : "not-in-history";
}

/** A change that is not in this history would mislead, unless it is the current work or is on its way here. */
function holdsHere({ checkout }: Reader, { note, own, branch, placement, condition }: NoteWithState): boolean {
  if (note.kind !== "change" || hasLanded(placement)) return true;
  const isOfThisBranch = branch === checkout.branch;
  switch (placement.state) {
    case "pending":
      // If its lines are no longer in the work tree, the work was dropped or redone.
      return own && isOfThisBranch && (note.anchor.watch.length === 0 || condition.freshness !== "unknown");
    case "unknown":
      return (
        (isOfThisBranch && !note.anchor.uncommitted) ||
        (condition.lines.length > 0 && !isStale(condition.freshness) && condition.freshness !== "unknown")
      );
    default:
      return placement.state === "unanchored" || (isOfThisBranch && !own);
  }
}
