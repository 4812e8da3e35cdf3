import { withReader } from "../../notes/reader.ts";
import { openStore } from "../../store/store.ts";
import { parseUser, setStanding } from "../../trust/trusted-users.ts";
import { type Context, storeOf } from "../context.ts";

export async function run(context: Context, args: { user: string; remove?: boolean; block?: boolean }): Promise<void> {
  const user = parseUser(args.user);
  const store = await storeOf(context);
  const standing = args.remove ? "usual" : args.block ? "blocked" : "trusted";
  const changed = setStanding(store, user, standing);
  const { trust, injected } = await withReader(openStore(store.repo), context.out, (reader) => ({
    trust: reader.trust.levelOf({ user, own: false, verdict: "verified" }),
    injected: reader.trust.audience.users.includes(user),
  }));
  const word = standing === "blocked" ? standing : trust === "committer" ? "a committer" : trust;
  const effect = injected ? "can reach your agent" : "can be searched, but never reach your agent";
  const aside =
    trust === "committer" && injected
      ? " --block silences them."
      : !injected && trust !== "untrusted"
        ? " The team's policy allows only your own."
        : "";
  context.out.result({ user, trust, blocked: standing === "blocked", changed }, () => [
    `${user} is ${word}: their notes ${effect}.${aside}`,
  ]);
}
