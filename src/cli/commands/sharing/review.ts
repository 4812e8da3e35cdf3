import type { PublishOptions } from "../../../api/sharing/publish.ts";
import { reviewQueue } from "../../../api/sharing/review-queue.ts";
import { usageError } from "../../../platform/errors.ts";
import type { Definition } from "../../define.ts";
import { option, raw, viewerOptions } from "../../flags.ts";
import { queueLines } from "../../render/review.ts";
import type { ServeArgs } from "../../serving.ts";

type Flags = PublishOptions & ServeArgs & { list?: boolean; raw?: boolean };

export const command: Definition = {
  usage: "review",
  summary: "go through what waits for you, and share it with one confirmation",
  options: [
    option("--list", "only list what waits"),
    option("--include-evidence", "publish the evidence too"),
    option("--allow-table", "publish rows of data too"),
    raw(),
    ...viewerOptions("review in your browser, each note beside its diff"),
  ],
  examples: ["logbook review", "logbook review --open", "logbook review --json"],
  async run(context, { list, open, port, ...options }: Flags) {
    if (open || port !== undefined) {
      if (list) throw usageError("two-reviews", "--list cannot go with --open or --port.", "Give one of them.");
      const { includeEvidence, allowTable } = options;
      const { serveUntilStopped } = await import("../../serving.ts");
      return serveUntilStopped(context, { open, port }, { includeEvidence, allowTable });
    }
    const { out, interactive, agent } = context;
    const queue = await reviewQueue(context);
    // A card that went into a pipe would be agreed to unseen.
    const canAsk = interactive && process.stdout.isTTY && !agent;
    if (list || out.wantsJson || !canAsk || queue.items.length === 0)
      return out.result(queue, (style) => queueLines(queue, style, out.width));
    await (await import("../../review-dialogue.ts")).review(context, queue.items, options);
  },
};
