import * as z from "zod";
import { findTasks } from "../../api/tasks/find.ts";
import { listTasks, tasksOnDeck, taskTree } from "../../api/tasks/list.ts";
import { showTask } from "../../api/tasks/show.ts";
import type { Branch, Task } from "../../api/tasks/words.ts";
import { frameFor, taskInFull, taskLine, treeLines } from "../render/tasks.ts";
import { moreLine } from "../results.ts";
import { defineTool, limit, type Tool, text } from "../tool.ts";
import { slug } from "./task-parts.ts";

function listed<Some extends Task>(tasks: readonly Some[], limit: number, linesOf: (task: Some) => string[]): string[] {
  if (tasks.length === 0) return ["No task matches."];
  const first = tasks.slice(0, limit);
  return [...frameFor(first), ...first.flatMap(linesOf), ...moreLine(tasks.length - limit)];
}

export const TASK_READING_TOOLS: readonly Tool[] = [
  defineTool({
    name: "task-list",
    description: "Open tasks: ready ones first, then by priority, position and age.",
    effect: "reads",
    input: {
      status: text().optional(),
      parent: text("Only this slug's subtasks").optional(),
      include_closed: z.boolean().optional(),
      tag: text().optional(),
      assignee: text().optional(),
      limit: limit(50),
    },
    async run(call, { status, parent, include_closed: all, tag = "", assignee, limit }) {
      const tasks = await listTasks(call, { status, parent, all, tags: [tag], assignee: assignee || undefined });
      return listed(tasks, limit, (task) => [`- ${taskLine(task)}`]);
    },
  }),
  defineTool({
    name: "task-get",
    description: "One task: body, open blockers, subtasks, links, decisions and recent activity.",
    effect: "reads",
    input: { slug },
    run: async (call, { slug }) => taskInFull(await showTask(call, slug)),
  }),
  defineTool({
    name: "task-next",
    description: "The first task that is ready, started or not. It claims nothing; task-start does.",
    effect: "reads",
    input: {},
    async run(call) {
      const [task] = await tasksOnDeck(call);
      return task ? taskInFull(await showTask(call, task.id)) : ["No task is ready."];
    },
  }),
  defineTool({
    name: "task-tree",
    description: "Tasks under their parents, closed ones included.",
    effect: "reads",
    input: { slug: text("Only this subtree").optional(), limit: limit(100) },
    async run(call, { slug, limit }) {
      const forest = await taskTree(call, { root: slug, all: true });
      const lines = treeLines(forest);
      const whole = (task: Branch): Task[] => [task, ...task.children.flatMap(whole)];
      if (lines.length === 0) return ["There are no tasks."];
      return [...frameFor(forest.flatMap(whole)), ...lines.slice(0, limit), ...moreLine(lines.length - limit)];
    },
  }),
  defineTool({
    name: "work-find",
    description: "Search tasks, closed ones too: titles, bodies, decisions, activity and links.",
    effect: "reads",
    input: {
      query: text("Words that must all occur").optional(),
      status: text().optional(),
      since: text("A date, or an age such as 7d").optional(),
      has_decisions: z.boolean().optional().describe("Only tasks that have some"),
      limit: limit(20),
    },
    async run(call, { query, status, since, has_decisions, limit }) {
      const found = await findTasks(call, query, {
        status,
        since: since || undefined,
        hasDecisions: has_decisions || undefined,
      });
      return listed(found, limit, ({ match, ...task }) => [
        `- ${taskLine(task)}`,
        ...(match && match.in !== "title" ? [`  ${match.in}: ${match.text}`] : []),
      ]);
    },
  }),
];
