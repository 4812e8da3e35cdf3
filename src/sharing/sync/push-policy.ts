// The policy, applied once more to what is about to be pushed: it may have changed since that was published.

import { changedEntries, readBlobs, treeEntryAt } from "../../git/objects/read-objects.ts";
import { asLogbookError, LogbookError } from "../../platform/errors.ts";
import { isObject, parseJsonOrUndefined } from "../../platform/json.ts";
import { unique } from "../../platform/lists.ts";
import { groupDigits } from "../../platform/text.ts";
import { idOfFileName, shortId } from "../../store/formats/ids.ts";
import { LIMITS } from "../../store/limits.ts";
import type { Store } from "../../store/store.ts";
import { teamCommitOf } from "../../store/team/default-branch.ts";
import type { Policy } from "../../store/team/policy.ts";
import { defaultBranchOf } from "../../store/team/team-files.ts";
import { recordOfFileName } from "../../tasks/storage/record-format.ts";
import { ownRules } from "../../trust/secrets/own-rules.ts";
import type { Rule } from "../../trust/secrets/rule.ts";
import { MADE_BY_US as PLAIN_IN_NOTES } from "../publish/outgoing-note.ts";
import { MADE_BY_US as PLAIN_IN_TASKS } from "../publish/outgoing-task.ts";
import { policyForPublishing } from "../publish/policy-check.ts";
import { redactRecord } from "../publish/redact.ts";
import { withoutStandIns } from "../purge/stand-ins.ts";
import type { Fetched } from "./fetch.ts";

interface Leaving {
  readonly kind: "note" | "task";
  /** As `purge` takes it. */
  readonly name: string;
  readonly blob: string;
}

/** `theirs` is what the remote has of the own ref. A push that only withdraws always goes through. */
export async function checkPolicyAllows(
  store: Store,
  { remote, unlearnt }: Pick<Fetched, "unlearnt"> & { readonly remote: string },
  theirs: string | undefined,
  tip: string,
): Promise<void> {
  const leaving = recordsLeaving(store, theirs, tip);
  if (leaving.length === 0) return;
  let policy: Policy;
  try {
    if (unlearnt) throw unlearnt;
    policy = policyForPublishing(store, defaultBranchOf(store), teamCommitOf(store, remote));
  } catch (error) {
    const { code, message, hint } = asLogbookError(error);
    const wayOut = `Nothing was pushed. To push a purge, first purge what has not left: ${namesOf(leaving)}`;
    throw new LogbookError(code, message, { hint: `${hint}\n${wayOut}` });
  }
  const rules = ownRules(store, policy);
  const blobs = readBlobs(
    store.repo,
    leaving.map(({ blob }) => blob),
    LIMITS.fetchedRecordBytes,
  );
  const held: (Leaving & { breach: string })[] = [];
  for (const record of leaving) {
    const breach = await breachOf(record.kind, blobs.get(record.blob), policy, rules);
    if (breach) held.push({ ...record, breach });
  }
  const [first] = held;
  if (!first) return;
  throw new LogbookError("publish-forbidden", `Nothing was pushed: ${first.kind} ${first.name} ${first.breach}.`, {
    hint: `That rule is newer than the ${first.kind}. Run \`logbook purge\` on each of these, and publish it again: ${namesOf(held)}`,
  });
}

function recordsLeaving({ repo }: Store, theirs: string | undefined, tip: string): Leaving[] {
  const changedIn = (
    folder: string,
    kind: Leaving["kind"],
    nameOf: (file: string) => string | undefined,
  ): Leaving[] => {
    const [before, after] = [theirs, tip].map((commit) => commit && treeEntryAt(repo, commit, folder));
    return changedEntries(repo, before, after).flatMap(({ name: file, blob }) => {
      const name = nameOf(file);
      return name && blob ? [{ kind, name, blob }] : [];
    });
  };
  return [
    // A stand-in is part of a purge.
    ...withoutStandIns(repo, changedIn("entries", "note", idOfFileName)).map((note) => ({
      ...note,
      name: shortId(note.name),
    })),
    ...changedIn("tasks", "task", (file) => recordOfFileName(file)?.task),
  ];
}

async function breachOf(
  kind: Leaving["kind"],
  bytes: Buffer | undefined,
  { attribution, max_entry_bytes: limit }: Policy,
  rules: readonly Rule[],
): Promise<string | undefined> {
  if (limit < LIMITS.defaultEntryBytes && (bytes?.length ?? Infinity) > limit)
    return `is larger than the policy's max_entry_bytes (${groupDigits(limit)})`;
  const record = parseJsonOrUndefined(String(bytes));
  if (!isObject(record)) return undefined;
  const credit = isObject(record.vouched_for) ? record.vouched_for : {};
  const saysTooMuch =
    attribution !== "named" &&
    (record.display || credit.name || (attribution === "none" && (!record.anonymous || credit.user)));
  if (kind === "note" && saysTooMuch) return `says more of its writer than the policy's attribution (${attribution})`;
  if (rules.length === 0) return undefined;
  const { masks } = await redactRecord(record, kind === "note" ? PLAIN_IN_NOTES : PLAIN_IN_TASKS, rules);
  const mask = masks.find((one) => rules.some((rule) => rule.kind === one.kind));
  return mask && `has text in ${mask.field} that ${mask.kind === "policy" ? "the policy" : "your deny list"} masks`;
}

function namesOf(records: readonly Leaving[]): string {
  return unique(records.map(({ name }) => name))
    .slice(0, 10)
    .join(" ");
}
