// Why a guard in this clone's config would not work as its author meant. The file parses, so commands still run.
import { LogbookError } from "../../platform/errors.ts";
import { isPlainUser } from "../formats/ids.ts";
import type { Store } from "../store.ts";
import { POLICY_PATH } from "../team/team-file-names.ts";
import { configPath, isConfigKey } from "./config.ts";
import { CONFIG_GUARD_KEYS, keyMeantBy, POLICY_KEYS } from "./misspelt-keys.ts";

const HINT =
  "Mend that with `logbook config set` and `unset`. Until then nothing is published, and only your own notes are injected.";

export function configFault({ dir, config }: Store): LogbookError | undefined {
  const ofKeys = Object.keys(config)
    .filter((key) => !isConfigKey(key))
    .map((key) => {
      const [meant, ofPolicy] = [keyMeantBy(key, CONFIG_GUARD_KEYS), keyMeantBy(key, POLICY_KEYS)];
      if (meant) return `"${key}" is not read: write "${meant}"`;
      return ofPolicy && `"${key}" is not read here: "${ofPolicy}" belongs in ${POLICY_PATH}`;
    });
  const ofUsers = (["blocked", "trusted"] as const).flatMap((key) =>
    config[key]
      .filter((user) => user.trim() !== "" && !isPlainUser(user.trim()))
      .map((user) => `"${key}" lists ${JSON.stringify(user)}, which is not one user id or one plain e-mail address`),
  );
  const fault = [...ofKeys, ...ofUsers].find(Boolean);
  return fault ? new LogbookError("bad-config", `${configPath(dir)}: ${fault}.`, { hint: HINT }) : undefined;
}
