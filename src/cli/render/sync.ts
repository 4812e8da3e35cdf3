import { describeAuthor } from "../../api/notes/words.ts";
import type { Synced, TaskArrivals } from "../../api/sharing/sync.ts";
import { oneLine, plural, shorten } from "../../platform/text.ts";
import type { Style } from "../style.ts";
import { flagsOf } from "./notes.ts";

export function syncLines(synced: Synced, style: Style): string[] {
  const { remote, arrived, tasks, push } = synced;
  if (!tasks) return ["A sync is under way already."];
  const tasksMoved = tasks.arrived.length + tasks.changed.length + tasks.withdrawn > 0;
  return [
    ...(arrived ? arrivalLines(synced, style, tasksMoved) : [`Fetched from ${remote}.`]),
    ...taskArrivalLines(tasks, style),
    ...pushLines(remote, push, style),
  ];
}

function arrivalLines(synced: Synced, style: Style, tasksMoved: boolean): string[] {
  const { remote, also_read = [], outside, arrived: newest = [], skipped = 0, entries = 0, writers = 0 } = synced;
  const { arrived: count = 0, withdrawn = 0, upkeep = 0 } = synced.fetch;
  const stranger = newest.find(({ author }) => author.trust === "untrusted")?.author;
  const total = style.dim(`(${plural(entries, "shared note")} from ${plural(writers, "writer")} in all)`);
  return [
    `${count > 0 ? style.green(`${plural(count, "new note")} arrived`) : tasksMoved || upkeep + withdrawn > 0 ? "No new notes" : "Nothing new"} from ${[remote, ...also_read].join(" and ")} ${total}`,
    ...newest.map((view) =>
      [
        `  ${style.cyan(view.short_id)}`,
        shorten(oneLine(view.topic), 70),
        style.dim(describeAuthor(view)),
        ...flagsOf(view, style),
      ].join("  "),
    ),
    ...(count > newest.length ? [`  and ${plural(count - newest.length, "other")}: logbook list`] : []),
    ...(stranger
      ? [
          style.dim(
            outside
              ? "This remote is not the team's, so these reach no agent. To share one with the team: logbook vouch <id>"
              : `An untrusted writer's notes do not reach your agent. If you know them: logbook trust ${stranger.user}`,
          ),
        ]
      : []),
    ...(withdrawn > 0 ? [`${plural(withdrawn, "note was", "notes were")} withdrawn.`] : []),
    ...(upkeep > 0 ? [`${plural(upkeep, "note was", "notes were")} confirmed, moved or retired.`] : []),
    ...(skipped > 0
      ? [style.yellow(`${plural(skipped, "record was", "records were")} skipped; \`logbook doctor\` says why.`)]
      : []),
  ];
}

function pushLines(remote: string | undefined, push: Synced["push"], style: Style): string[] {
  const { status, ref, moved_from_device: movedFrom, followed_purges: purged } = push;
  if (status === "skipped" || status === "failed") return [];
  const moved = `Another clone has written under device id ${movedFrom}, so this one has moved to a new device id. It will not change the old ref again, even to purge.`;
  if (push.pushes_elsewhere) {
    return [
      style.yellow(
        `Pushed, but ${remote} has another push URL than its fetch URL, and your last push is not at the latter. See \`git remote -v\`.`,
      ),
    ];
  }
  const outcome = {
    pushed: `${style.green("Pushed")} your notes to ${remote} ${style.dim(`(${ref})`)}`,
    restored: style.yellow(
      `Your ref was missing or rolled back on ${remote}, and has been restored (${ref}).\nIf the host drops it every time, \`logbook init --transport branches\` keeps notes on a branch.`,
    ),
    "up-to-date": `Your published notes are on ${remote} already.`,
    "nothing-to-push": "Nothing to push: this clone has published no notes.",
    stale: `Your ref moved on ${remote} meanwhile; sync again.`,
  };
  const followed = purged
    ? [
        `This clone has purged ${plural(purged, "record")} that another of yours had purged. \`logbook audit\` lists them.`,
      ]
    : [];
  return [...[...(movedFrom ? [moved] : []), ...followed].map(style.yellow), outcome[status]];
}

const MOST_NAMED = 5;

function taskArrivalLines(tasks: TaskArrivals, style: Style): string[] {
  const { arrived, changed, withdrawn, sent, held, waiting, skipped } = tasks;
  const named = (slugs: readonly string[]): string =>
    slugs.slice(0, MOST_NAMED).map(style.cyan).join(", ") + (slugs.length > MOST_NAMED ? ", …" : "");
  const news = [
    arrived.length > 0 && `${style.green(`${plural(arrived.length, "new task")} arrived`)}: ${named(arrived)}`,
    changed.length > 0 && `${plural(changed.length, "task")} changed: ${named(changed)}`,
    withdrawn > 0 && `${plural(withdrawn, "task was", "tasks were")} withdrawn.`,
    sent > 0 && `Your changes to the state of ${plural(sent, "shared task")} go out.`,
  ];
  const warnings = [
    ...tasks.renamed.map(({ from, to }) => `Task ${from} is now named ${to}.`),
    ...tasks.clashes.map(
      ({ slug, users }) =>
        `Clash: ${slug} was claimed by both ${users.join(" and ")}. Whoever keeps it runs \`logbook task start ${slug} --force\`.`,
    ),
    ...tasks.cycles.map(
      (slugs) =>
        `Dependency cycle: ${slugs.join(", ")}. None is ready until \`logbook task unblock <slug> --by <slug>\` breaks it.`,
    ),
    ...tasks.overridden.map(
      ({ slug, field }) =>
        `A teammate edited the ${field} of ${slug} too, and theirs won. \`logbook task history ${slug}\` has yours.`,
    ),
    held !== null && `Your changes to shared tasks stay here: ${held}`,
    waiting > 0 && `New text on ${plural(waiting, "shared task")} waits for \`logbook review\`.`,
    skipped > 0 &&
      `${plural(skipped, "task record was", "task records were")} skipped; \`logbook status --json\` says why.`,
  ];
  return [...news.filter((line) => line !== false), ...warnings.filter((line) => line !== false).map(style.yellow)];
}
