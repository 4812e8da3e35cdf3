// The headings under which `why` and `explain` group their notes, on every front end.
import type { Explanation, StoryStatus, StoryView, Upstream } from "./explain.ts";
import type { Match, WhyView } from "./why.ts";

export { sanitiseLine } from "../../trust/sanitise.ts";

const MATCH_HEADINGS: Record<Match, string> = {
  "noted-lines": "Written about this line",
  "changed-lines": "From the change that wrote this line",
  blame: "On the commit that wrote this line",
  "earlier-change": "From earlier changes to this line",
  "same-commit": "On other lines of the same commit",
  file: "About this file",
  folder: "About a folder or glob that covers it",
};

const STATUS_HEADINGS: Record<StoryStatus, string> = {
  current: "Current",
  unlanded: "Not in this branch",
  outdated: "Earlier: the code has changed since",
  superseded: "Superseded",
  untrusted: "From writers whom you do not trust",
};

export function matchHeading({ match }: WhyView): string {
  return MATCH_HEADINGS[match];
}

export function storyHeading(view: StoryView): string {
  return view.upstream ? `Upstream: ${view.upstream_model}` : STATUS_HEADINGS[view.status];
}

const MOST_NAMED = 30;

function listOf(items: readonly string[]): string {
  const more = items.length > MOST_NAMED ? ` and ${items.length - MOST_NAMED} more` : "";
  return items.slice(0, MOST_NAMED).join(", ") + more;
}

/** What a model is built from, nearest first. */
export function lineageLines({ lineage, macros, unknown_parents }: Explanation): string[] {
  const nameOf = ({ name, package: owner }: Upstream): string => (owner ? `${owner}.${name}` : name);
  const unknown = unknown_parents.map(({ model, call }) => `${call} in ${model}`);
  return [
    ...(lineage.length > 0 ? [`Built from ${listOf(lineage.map(nameOf))}`] : []),
    ...(macros.length > 0 ? [`Calls ${listOf(macros.map(nameOf))}`] : []),
    ...(unknown.length > 0 ? [`A parent is unknown until \`dbt parse\` writes a manifest: ${listOf(unknown)}`] : []),
  ];
}
