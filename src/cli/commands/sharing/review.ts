import type { PublishOptions } from "../../../api/sharing/publish.ts";
import { reviewQueue } from "../../../api/sharing/review-queue.ts";
import type { Definition } from "../../define.ts";
import { option, raw } from "../../flags.ts";
import { queueLines } from "../../render/review.ts";

export const command: Definition = {
  usage: "review",
  summary: "go through what waits for you, and share it with one confirmation",
  options: [
    option("--list", "only list what waits"),
    option("--include-evidence", "publish the evidence too"),
    option("--allow-table", "publish rows of data too"),
    raw(),
  ],
  examples: ["logbook review", "logbook review --json"],
  async run(context, { list, ...options }: PublishOptions & { list?: boolean; raw?: boolean }) {
    const { out, interactive, agent } = context;
    const queue = await reviewQueue(context);
    // A card that went into a pipe would be agreed to unseen.
    const canAsk = interactive && process.stdout.isTTY && !agent;
    if (list || out.wantsJson || !canAsk || queue.items.length === 0)
      return out.result(queue, (style) => queueLines(queue, style, out.width));
    await (await import("../../review-dialogue.ts")).review(context, queue.items, options);
  },
};
