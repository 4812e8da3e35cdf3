import type { Definition } from "../define.ts";
import { viewerOptions } from "../flags.ts";
import { type ServeArgs, serveUntilStopped } from "../serving.ts";

export const command: Definition = {
  usage: "serve",
  summary: "browse notes, tasks and the journal in a live, local page",
  options: viewerOptions(),
  examples: ["logbook serve --open", "logbook serve --port 4747"],
  run: (context, args: ServeArgs) => serveUntilStopped(context, args),
};
