import * as z from "zod";
import { captureTasks } from "../../api/tasks/capture.ts";
import { addLink, createTask, editTask } from "../../api/tasks/edit.ts";
import { showTask } from "../../api/tasks/show.ts";
import { blockTask, startTask, unblockTask } from "../../api/tasks/status.ts";
import { LINK_KINDS } from "../../api/tasks/words.ts";
import { frameFor, taskInFull, taskLine } from "../render/tasks.ts";
import { defineTool, type Tool, text, texts } from "../tool.ts";
import { changed, priority, slug } from "./task-parts.ts";

const status = text("Unless configured: pending, in_progress, blocked, paused, done or dropped").optional();
const assignee = text().optional();
const blockers = texts("Slugs of the tasks that it waits for");

export const TASK_WRITING_TOOLS: readonly Tool[] = [
  defineTool({
    name: "task-create",
    description: "Add a task that outlives this session. It is private until the user publishes it.",
    effect: "adds",
    input: {
      title: text(),
      body: text("Markdown. [[slug]] refers to a task").optional(),
      slug: text("Default: from the title").optional(),
      parent: text("A slug").optional(),
      priority,
      status,
      blocked_by: blockers.optional(),
      assignee,
      tags: texts().optional(),
    },
    run: async (call, { blocked_by, ...task }) =>
      changed(call, "Created", await createTask(call, { ...task, blockedBy: blocked_by })),
  }),
  defineTool({
    name: "task-update",
    description: "Change the fields that are sent. Set status to finish, pause or drop a task.",
    effect: "changes",
    input: {
      slug,
      title: text().optional(),
      body: text("Replaces the whole body").optional(),
      status,
      priority,
      position: z.number().optional().describe("Lower comes first within a priority"),
      parent: text("A slug; empty detaches").optional(),
      new_slug: text("References in bodies follow").optional(),
      blocked_reason: text("Why it is blocked; empty clears").optional(),
      assignee,
      add_tags: texts().optional(),
      remove_tags: texts().optional(),
    },
    async run(call, { slug, title, status, new_slug, blocked_reason, add_tags, remove_tags, ...others }) {
      // None of these can be empty, so an empty one was meant as left out.
      const named = { title: title || undefined, status: status || undefined, slug: new_slug || undefined };
      const edits = { ...others, ...named, block: blocked_reason, addTags: add_tags, removeTags: remove_tags };
      return changed(call, "Updated", await editTask(call, slug, edits));
    },
  }),
  defineTool({
    name: "task-start",
    description:
      "Claim a task for this session and show it. Without slug, the first ready one that nobody has started.",
    effect: "changes",
    input: { slug: slug.optional(), force: z.boolean().optional().describe("Take it from whoever has it") },
    async run(call, { slug, force }) {
      const { id } = await startTask(call, slug || undefined, { force, add: false });
      return taskInFull(await showTask(call, id));
    },
  }),
  defineTool({
    name: "task-capture",
    description: "Queue the steps of an approved plan as tasks. A step is never added twice.",
    effect: "adds",
    input: { plan: text("Markdown"), parent: text("A slug").optional(), priority, tags: texts().optional() },
    async run(call, { plan, ...options }) {
      const added = await captureTasks(call, plan, options);
      const earlier = call.notices.get("captured-before")?.count ?? 0;
      const steps = added.filter(({ outline }) => !outline).length;
      return [
        ...frameFor(added),
        `Queued ${steps} of ${steps + earlier}${earlier > 0 ? "; the rest were there" : ""}.`,
        ...added.map((task) => `- ${taskLine(task)}`),
      ];
    },
  }),
  defineTool({
    name: "task-add-blocker",
    description: "Make a task wait for others. A cycle is refused.",
    effect: "adds",
    input: { slug, blocked_by: blockers },
    run: async (call, { slug, blocked_by: by }) => changed(call, "Updated", await blockTask(call, slug, { by })),
  }),
  defineTool({
    name: "task-remove-blocker",
    description: "Stop a task waiting for others.",
    effect: "removes",
    input: { slug, blocked_by: blockers },
    run: async (call, { slug, blocked_by: by }) => changed(call, "Updated", await unblockTask(call, slug, { by })),
  }),
  defineTool({
    name: "task-link",
    description: "Attach an issue, pull request, commit, file or web address to a task.",
    effect: "adds",
    input: {
      slug,
      url: text(),
      kind: z.enum(LINK_KINDS).optional().describe("Default: from the address"),
      label: text().optional(),
    },
    run: async (call, { slug, url, ...link }) => changed(call, "Linked", await addLink(call, slug, url, link)),
  }),
];
