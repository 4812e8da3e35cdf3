import { readyToPublish } from "../../notes/upkeep/unpublished.ts";
import { groupDigits, shellWord } from "../../platform/text.ts";
import { refuseAgent } from "../../sharing/agent-limits.ts";
import type { PublishOptions } from "../../sharing/publish/outgoing-note.ts";
import { applyPublish, planPublish } from "../../sharing/publish/publish.ts";
import { readyOnThisBranch } from "../../sharing/review/waiting-notes.ts";
import { LIMITS } from "../../store/limits.ts";
import { openStore, type Store } from "../../store/store.ts";
import type { Caller } from "../caller.ts";
import { checkArgument } from "../check-input.ts";
import { reading, storeOf } from "../open-notes.ts";
import type { Plan } from "../plan.ts";
import { describePreview, type PublishPreview } from "./preview.ts";

export type { PublishOptions };

export interface PublishNotesOptions extends PublishOptions {
  /** Also every written note and upkeep record that is ready. */
  readonly all?: boolean;
  /** The same, but only those of the work on the branch that is checked out. */
  readonly branch?: boolean;
}

export interface Published {
  readonly ref: string;
  readonly published: readonly string[];
  readonly already_published: readonly string[];
  readonly masked: readonly { readonly id: string; readonly field: string; readonly kind: string }[];
}

/** `push` only goes into the command that an agent is told to pass on. */
type Flags = PublishOptions & { readonly push?: boolean };

/** `words` start the command that the person would type. It has no --yes, so that they are asked. */
export function requirePerson({ agent }: Caller, store: Store, words: readonly string[], options: Flags): void {
  const { push, includeEvidence, allowTable } = options;
  const flags = [push && "--push", includeEvidence && "--include-evidence", allowTable && "--allow-table"];
  refuseAgent(openStore(store.repo), agent, ["logbook", ...words.map(shellWord), ...flags].filter(Boolean).join(" "));
}

/**
 * Previews private notes, masked. `confirm` puts exactly that on this clone's ref, and the next sync sends it. `ids` may
 * be a function that lets the person pick, which is called once it is known that they may publish.
 */
export async function publishNotes(
  caller: Caller,
  ids: readonly string[] | (() => Promise<readonly string[]>),
  { all, branch, ...options }: PublishNotesOptions = {},
): Promise<Plan<PublishPreview, Published>> {
  if (typeof ids !== "function") checkArgument("ids", ids, "texts");
  const store = await storeOf(caller);
  const checkCaller = (): void =>
    requirePerson(
      caller,
      store,
      ["publish", ...(typeof ids === "function" ? [] : ids), ...(branch ? ["--branch"] : all ? ["--all"] : [])],
      options,
    );
  checkCaller();
  const named = typeof ids === "function" ? await ids() : ids;
  const more = all || branch ? await reading(caller, branch ? readyOnThisBranch : readyToPublish) : [];
  const plan = await planPublish(store, [...named, ...more], options);
  async function confirm(): Promise<Published> {
    checkCaller();
    const published = await applyPublish(store, plan);
    if (published.length > 0 && plan.recordsInRef + published.length > LIMITS.recordsReadByPython) {
      const message = `Teammates on the Python tool read only the first ${groupDigits(LIMITS.recordsReadByPython)} notes of your ref.`;
      caller.notify({ code: "ref-large", message });
    }
    const raced = plan.notes.map(({ id }) => id).filter((id) => !published.includes(id));
    const masked = plan.notes.flatMap(({ id, masks }) => masks.map((mask) => ({ id, ...mask })));
    return { ref: plan.ref, published, already_published: [...plan.alreadyPublished, ...raced], masked };
  }
  return { preview: describePreview(plan), isEmpty: plan.notes.length === 0, confirm };
}
