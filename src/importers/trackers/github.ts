// What `gh issue list --json …` prints.
import { parseJsonOrUndefined } from "../../platform/json.ts";
import { decodeText } from "../../platform/text.ts";
import type { ImportedBacklog, ImportedTask } from "../imported.ts";
import { type Problems, unreadable } from "../problems.ts";
import { backlogOf, listOf, type Row, rowOf, text, timeOf, trackedTask } from "./rows.ts";

const HINT =
  "Give the output of: gh issue list --state all --limit 1000 --json url,title,state,stateReason,body,labels,assignees,comments,createdAt,updatedAt,closedAt";

export function readGitHubIssues(path: string, bytes: Uint8Array, problems: Problems): ImportedBacklog {
  const issues = parseJsonOrUndefined(decodeText(bytes, "It"));
  if (!Array.isArray(issues)) throw unreadable("It is not one JSON list.", HINT);
  if (rowOf(issues[0]).issue_type && !rowOf(issues[0]).url)
    throw unreadable("It is a list of beads' issues.", "Give .beads/issues.jsonl, or what `bd export` writes.");
  const tasks = issues.flatMap((issue, at) => {
    const where = `${path}: issue ${text(rowOf(issue).number) || `at place ${at + 1}`}`;
    return problems.attempt(where, () => taskOf(rowOf(issue), where, problems)) ?? [];
  });
  return { ...backlogOf(tasks.reverse().sort((a, b) => a.created - b.created)), isFromStrangers: true };
}

/** `acme/shop#12` */
function idOf(issue: unknown): string | undefined {
  const [, repository, number] =
    text(rowOf(issue).url).match(/^https?:\/\/[^/]+\/([^/\s]+\/[^/\s]+)\/issues\/(\d+)$/) ?? [];
  return repository && `${repository.toLowerCase()}#${number}`;
}

function taskOf(row: Row, where: string, problems: Problems): ImportedTask {
  const id = idOf(row);
  if (!id) throw unreadable("It has no issue's url.", HINT);
  const time = (value: unknown): number | undefined => timeOf(value, where, problems);
  const [created, updated] = [time(row.created_at) ?? Date.now(), time(row.updated_at)];
  const isClosed = /^closed$/i.test(text(row.state)) || row.closed === true;
  const names = (list: unknown, key: string): string[] => listOf(list).map((one) => text(rowOf(one)[key] ?? one));
  return trackedTask({
    ...{ key: `github:${id}`, id, where, created, updated, source: `GitHub ${id}`, priority: undefined },
    title: text(row.title),
    body: text(row.body),
    status: !isClosed ? "pending" : /not.planned|duplicate/i.test(text(row.state_reason)) ? "dropped" : "done",
    closed: isClosed ? (time(row.closed_at) ?? updated ?? Date.now()) : undefined,
    tags: [...names(row.labels, "name"), text(rowOf(row.milestone).title)],
    assignee: names(row.assignees, "login").join(", "),
    parent: idOf(row.parent),
    blockedBy: listOf(row.blocked_by).flatMap((one) => idOf(one) ?? []),
    links: [{ at: created, url: text(row.url), kind: "github_issue", label: "" }],
    comments: listOf(row.comments)
      .map(rowOf)
      .map((one) => ({
        at: time(one.created_at) ?? created,
        author: text(rowOf(one.author).login),
        text: text(one.body),
      })),
  });
}
