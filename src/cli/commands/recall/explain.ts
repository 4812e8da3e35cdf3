import { explain } from "../../../api/recall/explain.ts";
import { lineageLines, storyHeading } from "../../../api/recall/words.ts";
import type { Definition } from "../../define.ts";
import { amount } from "../../flags.ts";
import { noteStories, sections } from "../../render/notes.ts";

export const command: Definition = {
  usage: "explain <subject...>",
  summary: "the story of a model, path, topic or note",
  options: amount(),
  examples: ["logbook explain fct_revenue", "logbook explain src/billing", "logbook explain late payments"],
  async run(context, args: { subject: string[]; limit: number; all?: boolean }) {
    const { out } = context;
    const story = await explain(context, args.subject.join(" "), { limit: args.limit, all: args.all });
    const { subject, notes } = story;
    out.result(story, (style) => [
      [
        style.bold(subject.name),
        style.dim([subject.type, subject.layer, subject.type === "model" && subject.path].filter(Boolean).join(" · ")),
      ].join("  "),
      ...lineageLines(story).map((line) => style.dim(line)),
      "",
      ...(notes.length > 0
        ? sections(notes, storyHeading, style, (group) => noteStories(group, style, out.width, subject.path ?? ""))
        : ["No notes yet."]),
    ]);
  },
};
