// What must hold before anything leaves.
import { UserError } from "../platform/errors.ts";
import { configPath } from "../store/config.ts";
import { POLICY_PATH, type Policy } from "../store/policy.ts";
import type { Store } from "../store/store.ts";
import { currentPolicy } from "../store/team-files.ts";

/** `command` is what the person would type. */
export function refuseAgent(store: Store, agent: string | undefined, command: string): void {
  if (!agent || store.config.allow_agent_publish) return;
  throw new UserError(
    "agent-publish",
    `Publishing needs a person's consent, and this is an agent's shell (${agent}).`,
    {
      hint: `Ask the user to run this in their own terminal: ${command}\nOnly they should change allow_agent_publish in ${configPath(store.dir)}.`,
    },
  );
}

export function policyForPublishing(store: Store): Policy {
  const policy = currentPolicy(store);
  if (policy.fault) throw policy.fault;
  if (!policy.publish) {
    throw new UserError("publish-forbidden", `The team's policy (${POLICY_PATH}) forbids publishing.`, {
      hint: "Your notes stay private and usable. The policy must change on the default branch and in your work tree.",
    });
  }
  if (policy.require_signatures && !store.config.signing_key) {
    throw new UserError("signature-required", "The team's policy requires signatures, and this clone has no key.", {
      hint: "Run `logbook key enroll`, and get the line that it adds onto the default branch.",
    });
  }
  return policy;
}
