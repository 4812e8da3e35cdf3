// Do the team's policy and keys hold?
import type { Repository } from "../../git/repository.ts";
import { impostorRefs } from "../../index/queries/health.ts";
import { readTeam } from "../../index/refresh/follow-team.ts";
import type { Reader } from "../../notes/read/reader.ts";
import { plural } from "../../platform/text.ts";
import type { Store } from "../../store/store.ts";
import { DEFAULT_UNKNOWN_NOTICE } from "../../store/team/default-branch.ts";
import { SIGNER_HINT, signerFaults } from "../../store/team/signer-faults.ts";
import { POLICY_PATH, SIGNERS_PATH } from "../../store/team/team-file-names.ts";
import { readStatusFile } from "../../tasks/model/status-file.ts";
import { sanitiseLine } from "../../trust/sanitise.ts";
import { broken, type Check, ok, warning } from "./check.ts";

export function checkPolicy({ policy }: Reader): Check[] {
  if (policy.fault) return [broken("policy", policy.fault.message, policy.fault.hint)];
  if (policy.unknownKeys.length > 0) {
    const message = `${POLICY_PATH} has keys that do nothing: ${sanitiseLine(policy.unknownKeys.join(", "))}.`;
    return [warning("policy", message, "They may be a later version's: upgrade Logbook.")];
  }
  const rules = [
    !policy.publish && "no publishing",
    policy.inject_from === "self" && "only your own notes are injected",
    policy.require_signatures && "signatures required",
  ];
  return rules.some(Boolean) ? [ok("policy", rules.filter(Boolean).join("; "))] : [];
}

export function checkSignatures({ store, index, trust }: Reader): Check {
  if (!trust.knowsKeys) return warning("signatures", "The team's keys are not known.", DEFAULT_UNKNOWN_NOTICE);
  const impostors = impostorRefs(index);
  if (impostors.length > 0) {
    return warning(
      "signatures",
      `${plural(impostors.length, "ref is an impostor", "refs are impostors")}.`,
      "`logbook verify` says why, and what to do.",
      impostors,
    );
  }
  const enrolled = Object.keys(readTeam(index)?.signers ?? {});
  if (store.config.signing_key && !enrolled.includes(store.config.user ?? "")) {
    return warning(
      "signatures",
      "Your key is not on the default branch yet.",
      "Commit .logbook/allowed_signers, and get it merged.",
    );
  }
  if (enrolled.length > 0)
    return ok("signatures", `${plural(enrolled.length, "user has", "users have")} enrolled, and no ref is an impostor`);
  return ok("signatures", "not in use: anyone who can push can write as anyone (`logbook key enroll`)");
}

export function checkSignerLines(store: Store): Check[] {
  const faults = signerFaults(store);
  const message = `Not all of ${SIGNERS_PATH} can be read, so a key may be missing.`;
  return faults.length > 0 ? [warning("signers", message, SIGNER_HINT, faults)] : [];
}

export function checkTeamList({ index }: Reader): Check[] {
  const faults = readTeam(index)?.people.faults.map(sanitiseLine) ?? [];
  const message = "Not all of the team's list or its .mailmap can be read, so a teammate may be untrusted.";
  return faults.length > 0 ? [warning("team", message, "Mend it on the default branch.", faults)] : [];
}

export function checkStatuses(repo: Repository): Check[] {
  const statuses = readStatusFile(repo);
  return statuses ? [ok("statuses", statuses.map(({ name }) => name).join(", "))] : [];
}
