// What the page can ask, by the name under /api/.
import type { ChangeWatch } from "../api/recall/browse/change-watch.ts";
import { file, files } from "../api/recall/browse/files.ts";
import { history } from "../api/recall/browse/history.ts";
import { session, sessions, use } from "../api/recall/browse/journal.ts";
import { model, models } from "../api/recall/browse/models.ts";
import { noteCommands } from "../api/recall/browse/note-commands.ts";
import { digest, note, notes } from "../api/recall/browse/notes.ts";
import { overview } from "../api/recall/browse/overview.ts";
import { board, task, tasks } from "../api/recall/browse/tasks.ts";
import { usageError } from "../platform/errors.ts";
import type { ReviewAnswers } from "./review-routes.ts";

/** A request's parameters, less the empty ones. */
export type Query = Readonly<Record<string, string | undefined>>;

export const ANSWERS = {
  pulse: (watch) => watch.pulse(),
  overview,
  history: (watch, { page, ...filters }) =>
    history(watch, Object.keys(filters).length > 0 ? filters : undefined, pageNumber(page)),
  notes: (watch, query) => notes(watch, query, pageNumber(query.page)),
  note: (watch, { id = "", user }) => note(watch, id, user),
  commands: (watch, { id = "", user }) => noteCommands(watch, id, user),
  digest: (watch, { prompt = "", start }) => digest(watch, { prompt, isStart: start !== undefined }),
  files: (watch, { folder, only, page }) => files(watch, { folder, only, page: pageNumber(page) }),
  file: (watch, { path = "" }) => file(watch, path),
  models,
  model: (watch, { id = "", page }) => model(watch, id, pageNumber(page)),
  board,
  tasks: (watch, { status = "", page }) => tasks(watch, status, pageNumber(page)),
  task: (watch, { slug = "" }) => task(watch, slug),
  sessions: (watch, { page }) => sessions(watch, pageNumber(page)),
  session: (watch, { id = "", page }) => session(watch, id, pageNumber(page)),
  use: (watch, { since }) => use(watch, since),
} satisfies Record<string, (watch: ChangeWatch, query: Query) => object>;

export type Results<Routes extends Record<string, (...given: never[]) => unknown>> = {
  [Name in keyof Routes]: Awaited<ReturnType<Routes[Name]>>;
};

export type Answers = Results<typeof ANSWERS> & ReviewAnswers;

export function pageNumber(page = "0"): number {
  if (/^\d{1,6}$/.test(page)) return Number(page);
  throw usageError("bad-page", `"${page}" is not a page number.`, "Count pages from 0.");
}
