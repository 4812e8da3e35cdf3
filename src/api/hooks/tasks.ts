// What a hook does with the backlog.

import type { Reply, Todo } from "../../hosts/events.ts";
import { sessionMemory } from "../../recall/inject/once-per-session.ts";
import { applyTodos } from "../../tasks/capture/apply-todos.ts";
import { capturePlan } from "../../tasks/capture/capture-plan.ts";
import type { Actor } from "../../tasks/edit/edit.ts";
import { withTasks } from "../../tasks/storage/cached-views.ts";
import { describeOverlaps, overlapsIn } from "../../tasks/touched/overlaps.ts";
import { type SessionBriefing, sessionBriefing } from "../../tasks/views/session-start.ts";
import { type CallInClone, hurried } from "./call.ts";
import { afterTrouble } from "./index-trouble.ts";

/** Milliseconds. A change to a task is worth a longer wait than a briefing, which the next session gets anyway. */
const TIME = { briefing: 250, changing: 2000 };

function actorOf({ host, session }: CallInClone): Actor {
  return { agent: host, session };
}

export async function briefingFor(here: CallInClone): Promise<SessionBriefing | undefined> {
  try {
    return await sessionBriefing(hurried(here.store, TIME.briefing), here.session, here.host);
  } catch (error) {
    afterTrouble(here, "reading the tasks", error);
    return undefined;
  }
}

const MOST_OVERLAPS = 3;

/** Tells of each teammate's task once. */
export async function overlapsWith(here: CallInClone, edited: readonly string[]): Promise<string> {
  try {
    const memory = sessionMemory(here.store, here.recipient);
    const all = await withTasks(hurried(here.store, TIME.briefing), {}, (tasks) => overlapsIn(tasks, edited));
    const untold = all.filter(({ task }) => !memory.has(`event-task-${task.id}`)).slice(0, MOST_OVERLAPS);
    const news = untold.filter(({ task }) => memory.claim(`event-task-${task.id}`));
    return news.length > 0 ? describeOverlaps(news) : "";
  } catch (error) {
    afterTrouble(here, "reading the tasks", error);
    return "";
  }
}

export async function afterPlan(here: CallInClone, markdown: string): Promise<Reply> {
  return {
    toUser: (await capturePlan(hurried(here.store, TIME.changing), actorOf(here), markdown, { isApproved: true }))
      .message,
  };
}

export async function afterTodos(here: CallInClone, todos: readonly Todo[]): Promise<Reply> {
  return { toUser: await applyTodos(hurried(here.store, TIME.changing), actorOf(here), todos) };
}
