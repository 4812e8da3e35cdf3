// Decides which file each slot goes into.
import { holdsContent, withContent } from "./contents/content.ts";
import type { Level } from "./files/draft.ts";
import { planExclusions } from "./files/exclude.ts";
import { hashOf } from "./files/ledger.ts";
import { entryOf, orNoteFault, type Plan } from "./files/plan.ts";
import { unhideable } from "./files/visibility.ts";
import { requireWritable } from "./files/writable.ts";
import type { Slot, Spot } from "./slots.ts";
import { takeOut } from "./unwire.ts";

export interface Placement {
  readonly slot: Slot;
  readonly spot: Spot;
  readonly level: Level;
}

/** With `shared`, into the files that the team tracks. Otherwise no tracked file changes, and no new one shows. */
export function planWiring(
  plan: Plan,
  slots: readonly Slot[],
  shared: boolean,
  others: readonly Slot[] = slots,
): Placement[] {
  const placements: Placement[] = [];
  const visible = unhideable(
    plan.store.repo,
    slots.map(({ local }) => local),
  );
  for (const slot of slots) {
    orNoteFault(plan, () => {
      const placement = placementOf(plan, slot, shared && !slot.isPersonal, visible);
      if (placement.level !== "team" || shared) put(plan, placement);
      placements.push(placement);
    });
  }
  // Otherwise each hook would run twice.
  const doubled = placements.filter(({ slot, spot }) => slot.what === "hooks" && spot.path !== slot.local.path);
  takeOut(
    plan,
    doubled.flatMap(({ slot }) => (slot.local.isTracked ? [] : { slot, spot: slot.local, level: "clone" })),
    others,
  );
  const pathsAt = (level: Level): string[] =>
    placements.flatMap((placement) =>
      placement.level === level && !placement.spot.isTracked ? (placement.spot.inRepository ?? []) : [],
    );
  planExclusions(plan, pathsAt("clone"), pathsAt("team"));
  return placements;
}

function placementOf(plan: Plan, slot: Slot, shared: boolean, visible: ReadonlySet<string>): Placement {
  const { local, team, user } = slot;
  const isTeams = (spot: Spot): boolean => spot.isTracked || entryOf(plan, spot.path, "team")?.isTeams === true;
  const text = isTeams(team) ? plan.draft.text(team.path) : undefined;
  if (shared || (text && !text.text.includes("getlogbook capture") && holdsContent(text, slot.content)))
    return { slot, spot: team, level: "team" };
  return isTeams(local) || visible.has(local.path)
    ? { slot, spot: user, level: "user" }
    : { slot, spot: local, level: "clone" };
}

function put(plan: Plan, { slot, spot: { path }, level }: Placement): void {
  const content = level === "team" ? slot.portable : slot.content;
  const [entry, bytes] = [entryOf(plan, path, level), plan.draft.bytes(path)];
  const text = withContent(plan.draft.text(path), content);
  if (text !== plan.draft.text(path).text) requireWritable(path);
  if (content.form === "file" && entry && bytes && entry.written !== hashOf(bytes) && text !== bytes.toString())
    plan.remarks.add(`${path} has changes of yours, so it stays as it is.`);
  else plan.draft.putText(path, text, { level });
}
