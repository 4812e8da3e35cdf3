import { withReader } from "../../notes/reader.ts";
import { openStore } from "../../store/store.ts";
import { mayInject } from "../../trust/trust.ts";
import { parseUser, setTrusted } from "../../trust/trusted-users.ts";
import { type Context, storeOf } from "../context.ts";

export async function run(context: Context, args: { user: string; remove?: boolean }): Promise<void> {
  const user = parseUser(args.user);
  const store = await storeOf(context);
  const changed = setTrusted(store, user, !args.remove);
  const trust = await withReader(openStore(store.repo), context.out, (reader) =>
    reader.trust.levelOf({ user, own: false }),
  );
  const effect = mayInject(trust) ? "can reach your agent" : "can be searched, but never reach your agent";
  const reason = trust === "committer" ? ", because they have commits here" : "";
  context.out.result({ user, trust, changed }, () => [
    `${user} is ${trust === "committer" ? "a committer" : trust}: their notes ${effect}${reason}.`,
  ]);
}
