// What `setup` asks about the team: whose it is, whether it sees the user's name, and whether it keeps a list.

import { gitSetting } from "../../git/config.ts";
import type { FilePlan } from "../../setup/files/plan.ts";
import { orNoteFault } from "../../setup/files/plan.ts";
import { ignoredByOthers } from "../../setup/files/visibility.ts";
import { upstreamToOffer } from "../../sharing/sync/remotes.ts";
import { userIdOf } from "../../store/formats/ids.ts";
import type { Config } from "../../store/settings/config.ts";
import { type Store, writerOf } from "../../store/store.ts";
import { currentPolicy } from "../../store/team/current-policy.ts";
import { TEAM_LIST_PATH } from "../../store/team/team-file-names.ts";
import { teamListInWorkTree, withMember } from "../../store/team/team-list.ts";
import type { Caller } from "../caller.ts";
import type { InitOptions } from "./init.ts";

/** `byDefault` is what Enter says, and what holds where nobody is asked. */
export type Offer = (question: string, byDefault: boolean) => boolean | Promise<boolean>;

interface Asking extends InitOptions {
  readonly shared?: boolean;
  readonly offer?: Offer;
}

export interface TeamAnswers {
  /** To be saved. */
  readonly settings: Partial<Pick<Config, "upstream" | "attribution" | "asked_about_name">>;
  readonly leftToDo: readonly string[];
}

/** Each is asked once. The team's list goes into `plan`. */
export async function askAboutTeam({ agent }: Caller, plan: FilePlan, options: Asking): Promise<TeamAnswers> {
  const { offer = (_question, byDefault) => byDefault } = options;
  const store = { ...plan.store, config: { ...plan.store.config, remote: options.remote ?? plan.store.config.remote } };
  // An agent could otherwise add a remote, and have its keys and list believed in place of the team's.
  const upstream = agent && writerOf(store) ? undefined : upstreamToOffer(store);
  const question = `Read notes from ${upstream} too, and take the team's policy and keys from it?`;
  const ofUpstream = upstream === undefined ? {} : { upstream: (await offer(question, true)) ? upstream : "" };
  const ofName = agent || options.attribution || !options.offer ? {} : await askAboutName(store, offer);
  const startsList = options.shared && !agent && (await offerTeamList(plan, offer));
  return {
    settings: { ...ofUpstream, ...ofName },
    leftToDo: startsList ? [`Commit ${TEAM_LIST_PATH}, and add each teammate: logbook trust --team <address>`] : [],
  };
}

async function askAboutName(store: Store, offer: Offer): Promise<TeamAnswers["settings"]> {
  const { repo, config } = store;
  if (config.asked_about_name || config.attribution !== "pseudonym") return {};
  const name = config.display || gitSetting(repo, "user.name");
  if (!name || currentPolicy(store).attribution !== "named") return {};
  const question = `Publish your name (${name}) and git address with your notes? Otherwise teammates see only an id.`;
  return { asked_about_name: true, ...((await offer(question, false)) ? { attribution: "named" } : {}) };
}

async function offerTeamList(plan: FilePlan, offer: Offer): Promise<boolean> {
  const { repo, config } = plan.store;
  const email = gitSetting(repo, "user.email");
  const user = config.user ?? (email && userIdOf(email));
  let path: string | undefined;
  orNoteFault(plan, () => {
    const list = teamListInWorkTree(repo);
    if (list.text === undefined) path = list.path;
  });
  const question = `Start the team's list of trusted writers, ${TEAM_LIST_PATH}, with you on it?`;
  if (!user || path === undefined || !(await offer(question, true))) return false;
  // It is the team's from here on, so `uninstall` leaves it.
  plan.files.putText(path, withMember(undefined, user, null), { level: "team", isReleased: true });
  if (ignoredByOthers(repo, [TEAM_LIST_PATH]).size > 0)
    plan.remarks.add(`git ignores ${TEAM_LIST_PATH}. Add it with \`git add --force\`.`);
  return true;
}
