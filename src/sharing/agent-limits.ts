// What an agent may not do: publish, send notes somewhere new, reveal more, or let another writer in.
import { LogbookError } from "../platform/errors.ts";
import { shellWord } from "../platform/text.ts";
import { ATTRIBUTIONS, type Config } from "../store/settings/config.ts";
import { pinnedRemote, type Store, writerOf } from "../store/store.ts";

type Reach = Partial<Pick<Config, "remote" | "attribution" | "transport">>;

/** `command` is what the person would type. */
export function refuseAgent(store: Store, agent: string | undefined, command: string, action = "Publishing"): void {
  if (!agent || store.config.allow_agent_publish) return;
  throw new LogbookError(
    "agent-publish",
    `${action} needs a person's consent, and this is an agent's shell (${agent}).`,
    {
      hint: `Ask the user to run this in their own terminal: ${command}\nOnly they can let agents do it, with the setting allow_agent_publish.`,
    },
  );
}

/** A clone that is not set up has published nothing, and its first preview shows all of these. */
export function refuseWiderReach(
  store: Store,
  agent: string | undefined,
  { remote, attribution, transport }: Reach,
): void {
  const { config } = store;
  const revealsMore = attribution && ATTRIBUTIONS.indexOf(attribution) > ATTRIBUTIONS.indexOf(config.attribution);
  const flags = [
    ...(remote !== undefined && remote !== pinnedRemote(store) ? [`--remote ${shellWord(remote)}`] : []),
    ...(revealsMore ? [`--attribution ${attribution}`] : []),
    ...(transport === "branches" && config.transport !== transport ? [`--transport ${transport}`] : []),
  ];
  if (writerOf(store) && flags.length > 0)
    refuseAgent(store, agent, `logbook init ${flags.join(" ")}`, "Changing where notes go, or what they reveal,");
}

/** The person agreed to the remote in the preview. */
export function refuseOtherRemote(store: Store, agent: string | undefined, remote: string | undefined): void {
  if (writerOf(store) && remote !== undefined && remote !== pinnedRemote(store))
    refuseAgent(store, agent, `logbook sync --remote ${shellWord(remote)}`, "Pushing notes to another remote");
}

/** No setting lifts this: text that an agent has read could otherwise talk its writer in. */
export function refuseTrusting(agent: string | undefined, command: string): void {
  requirePerson(agent, "agent-trust", "chooses whom to trust", command);
}

/** Nor this: the page's address is a key to the person's consent, and the agent would be holding it. */
export function refuseReviewPage(agent: string | undefined): void {
  requirePerson(agent, "agent-review", "opens the review page", "logbook review --open");
}

/** Nor this, since that setting is a guard itself. */
export function refuseChangingGuard(agent: string | undefined, key: string, command: string): void {
  requirePerson(agent, "agent-setting", `changes ${key}`, command);
}

function requirePerson(agent: string | undefined, code: string, action: string, command: string): void {
  if (!agent) return;
  throw new LogbookError(code, `Only a person ${action}, and this is an agent's shell (${agent}).`, {
    hint: `Ask the user to run this in their own terminal: ${command}`,
  });
}
