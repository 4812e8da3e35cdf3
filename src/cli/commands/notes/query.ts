import { type SearchOptions, searchNotes } from "../../../api/notes/search.ts";
import { EXIT } from "../../../platform/errors.ts";
import type { Definition } from "../../define.ts";
import { filters, option, wholeNumber } from "../../flags.ts";
import { noteList } from "../../render/notes.ts";

export const command: Definition = {
  usage: "query <text...>",
  summary: "search the notes, best first",
  options: [
    wholeNumber("-n, --limit <count>", "how many to show").default(10),
    ...filters(),
    option("--no-inferred", "leave out commit messages"),
  ],
  examples: [
    "logbook query refunds revenue",
    "logbook query fct_revenue --kind change --json",
    "logbook query -- --force",
  ],
  async run(context, args: SearchOptions & { text: string[] }) {
    const { out } = context;
    const { text, ...options } = args;
    const views = await searchNotes(context, text.join(" "), options);
    out.result(views, (style) => noteList(views, style, out.width), views.length > 0 ? EXIT.done : EXIT.noMatch);
  },
};
