import { sessionOfShell } from "../../../hosts/agent-shell.ts";
import { logByHand } from "../../../journal/by-hand.ts";
import { requireRepoPath } from "../../../notes/typed-paths.ts";
import { authorOf, type Context, storeOf } from "../../context.ts";

interface Args {
  readonly text: string[];
  readonly type?: string;
  readonly summary?: string;
  readonly files?: string[];
  readonly agent?: string;
  readonly iteration?: number;
  readonly session?: string;
}

export async function run(context: Context, args: Args): Promise<void> {
  const store = await storeOf(context);
  const event = await logByHand(store, {
    type: args.type,
    summary: args.summary ?? args.text.join(" "),
    files: (args.files ?? []).map((typed) => requireRepoPath(store.repo, context.cwd, typed)),
    agent: args.agent ?? authorOf(context).agent ?? "user",
    iteration: args.iteration,
    session: args.session ?? sessionOfShell(process.env),
  });
  context.out.result(event, () => [`Logged ${event.event_type}: ${event.summary}`]);
}
