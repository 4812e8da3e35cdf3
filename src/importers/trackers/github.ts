// What `gh issue list --json …` prints.
import { parseJsonOrUndefined } from "../../platform/json.ts";
import { unique } from "../../platform/lists.ts";
import { decodeText, plural } from "../../platform/text.ts";
import type { ImportedBacklog, ImportedTask } from "../imported.ts";
import { type Problems, unreadable } from "../problems.ts";
import { backlogOf, listOf, type Row, rowOf, text, timeOf, trackedTask } from "./rows.ts";

const HINT =
  "Give the output of: gh issue list --state all --limit 1000 --json url,title,state,stateReason,body,labels,assignees,comments,createdAt,updatedAt,closedAt";

/** `remotes` are this clone's addresses. Most people list issues without their `url`, and in the clone that they are of. */
export function readGitHubIssues(
  path: string,
  bytes: Uint8Array,
  remotes: readonly string[],
  problems: Problems,
): ImportedBacklog {
  const issues = parseJsonOrUndefined(decodeText(bytes, "It"));
  if (!Array.isArray(issues)) throw unreadable("It is not one JSON list.", HINT);
  const rows = issues.map(rowOf);
  if (text(rows[0]?.issue_type) && !rows[0]?.url)
    throw unreadable("It is a list of beads' issues.", "Give .beads/issues.jsonl, or what `bd export` writes.");
  const home = rows.length > 0 && !rows.some(addressOf) ? homeOf(rows, remotes) : undefined;
  const kept = rows.filter((row) => !/\/pull\/\d+$/.test(addressOf(row)));
  const read = kept.flatMap((row, at) => {
    const where = `${path}: issue ${text(row.number) || `at place ${at + 1}`}`;
    const url = home ? `${home}/issues/${text(row.number)}` : addressOf(row);
    return problems.attempt(where, () => taskOf(row, url, where, problems)) ?? [];
  });
  // Two lists that were joined may both have an issue.
  const latestLast = read.toSorted((a, b) => (a.updated ?? 0) - (b.updated ?? 0));
  const latest = new Map(latestLast.map((task) => [task.key, task]));
  const tasks = read.filter((task) => latest.get(task.key) === task);
  const remarks = [
    ...(home ? [`It has no url, so its issues are taken to be those of ${home}`] : []),
    ...(tasks.some(({ unsaid }) => unsaid === "state") ? ["It has no state, so new issues are taken to be open"] : []),
    ...(kept.length < rows.length ? [`passed over: ${plural(rows.length - kept.length, "pull request")}`] : []),
  ];
  return { ...backlogOf(tasks.reverse().sort((a, b) => a.created - b.created)), isFromStrangers: true, remarks };
}

/** In what `gh api` prints, `url` is the API's. */
function addressOf(row: Row): string {
  // `gh search issues` names each one's repository.
  const repository = text(rowOf(row.repository).name_with_owner);
  return text(row.html_url ?? row.url) || (repository && `https://github.com/${repository}/issues/${text(row.number)}`);
}

function homeOf(rows: readonly Row[], remotes: readonly string[]): string {
  const numbers = rows.flatMap(({ number }) => text(number) || []);
  if (numbers.length === 0) throw unreadable("It has no issue's url or number.", HINT);
  if (unique(numbers).length < numbers.length) throw unreadable("It has no url, and two issues have one number.", HINT);
  const named = remotes.flatMap(
    (one) => one.match(/(?:^|[/@])github\.com[:/]([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/i)?.[1] ?? [],
  );
  const [only, other] = unique(named.map((name) => name.toLowerCase()));
  if (only && !other) return `https://github.com/${only}`;
  throw unreadable(
    `It has no issue's url, and this clone has ${only ? "several remotes" : "no remote"} on GitHub to go by.`,
    HINT,
  );
}

/** `acme/shop#12` */
function idOf(url: string): string | undefined {
  const [, repository, number] = url.match(/^https?:\/\/[^/]+\/([^/\s]+\/[^/\s]+)\/issues\/(\d+)$/) ?? [];
  return repository && `${repository.toLowerCase()}#${number}`;
}

function taskOf(row: Row, url: string, where: string, problems: Problems): ImportedTask {
  const id = idOf(url);
  if (!id) throw unreadable("It has no issue's url.", HINT);
  const time = (value: unknown): number | undefined => timeOf(value, where, problems);
  const [created, updated] = [time(row.created_at) ?? Date.now(), time(row.updated_at)];
  const isClosed =
    /^closed$/i.test(text(row.state)) || row.closed === true || (!row.state && time(row.closed_at) !== undefined);
  const hasState = ["state", "closed", "closed_at"].some((key) => key in row);
  const names = (list: unknown, key: string): string[] => listOf(list).map((one) => text(rowOf(one)[key] ?? one));
  return trackedTask({
    ...{ key: `github:${id}`, id, where, created, updated, source: `GitHub ${id}`, priority: undefined },
    title: text(row.title),
    body: text(row.body),
    status: !isClosed ? "pending" : /not.planned|duplicate/i.test(text(row.state_reason)) ? "dropped" : "done",
    unsaid: !hasState ? "state" : "state_reason" in row ? undefined : "reason",
    closed: isClosed ? (time(row.closed_at) ?? updated ?? Date.now()) : undefined,
    tags: [
      ...names(row.labels, "name"),
      text(rowOf(row.milestone).title),
      text(rowOf(row.issue_type).name).replace(/^task$/i, ""),
    ],
    assignee: names(row.assignees, "login").join(", "),
    parent: idOf(addressOf(rowOf(row.parent))),
    blockedBy: listOf(row.blocked_by).flatMap((one) => idOf(addressOf(rowOf(one))) ?? []),
    links: [{ at: created, url, kind: "github_issue", label: "" }],
    comments: listOf(row.comments)
      .map(rowOf)
      // GitHub hides these, as spam or as out of date.
      .filter((one) => one.is_minimized !== true)
      .map((one) => ({
        at: time(one.created_at) ?? created,
        author: text(rowOf(one.author).login),
        text: text(one.body),
      })),
  });
}
