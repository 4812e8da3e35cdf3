import { titleOf } from "../../api/setup/agents.ts";
import type { Initialised } from "../../api/setup/init.ts";
import type { SetupPreview } from "../../api/setup/setup.ts";
import type { Style } from "../style.ts";

export function initLine({ created, user, device, attribution, remote }: Initialised): string {
  const settings = `user ${user}, device ${device}, attribution ${attribution}, ${remote ? `remote ${remote}` : "no remote yet"}`;
  return `Logbook is ${created ? "" : "already "}set up: ${settings}.`;
}

export function choiceLines(
  { agents, auto_fetch, auto_push, user_hooks, throwaway, upstream }: SetupPreview,
  style: Style,
): string[] {
  const onOrOff = (isOn: boolean, what: string, flag: string): string =>
    isOn ? `${what} ${style.dim(`(--no-${flag} turns it off)`)}` : style.dim(`off (--${flag} turns it on)`);
  return [
    `${style.bold("Agents")}      ${agents.map(titleOf).join(", ") || "none found"}`,
    `${style.bold("Auto-fetch")}  ${onOrOff(auto_fetch, "teammates' notes are fetched when a session starts", "auto-fetch")}`,
    `${style.bold("Auto-push")}   ${onOrOff(auto_push, "what you have published goes out with each `git push`", "auto-push")}`,
    `${style.bold("User hooks")}  ${onOrOff(user_hooks, "your own settings serve sessions that start outside this clone", "user-hooks")}`,
    ...(throwaway
      ? [
          `${style.bold("Throwaway")}   ${onOrOff(true, "agents are asked to put reasons into commit messages", "throwaway")}`,
        ]
      : []),
    ...(upstream ? [`${style.bold("Team")}        notes, policy and keys are read from ${upstream}`] : []),
  ];
}
