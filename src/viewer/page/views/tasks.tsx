import type { JSX } from "preact";
import type { Column, TaskCard } from "../../../api/recall/browse/tasks.ts";
import { describeClaim, headingOf, whyNotReady } from "../../../api/tasks/words.ts";
import { groupDigits, plural } from "../../../platform/text.ts";
import { PrivateBadge } from "../parts/badges.tsx";
import { Command } from "../parts/command.tsx";
import { Icon } from "../parts/icon.tsx";
import { Heading } from "../parts/layout.tsx";
import { Empty, Waiting, Words } from "../parts/messages.tsx";
import { Paged } from "../parts/paged.tsx";
import { href, type Route, taskAddress } from "../route.ts";
import { useAnswer } from "../use-answer.ts";

export function TasksView({ params: { status } }: Route): JSX.Element {
  if (!status) return <Board />;
  return (
    <div class="column">
      <Heading title={`Tasks: ${headingOf(status)}`} />
      <Paged name="tasks" params={{ status }}>
        {({ items, total }, isFirst) => (
          <>
            {isFirst && <p class="count">{plural(total, "task")}</p>}
            <Cards tasks={items} />
          </>
        )}
      </Paged>
    </div>
  );
}

function Board(): JSX.Element {
  const reply = useAnswer("board");
  const columns = reply.answer?.columns;
  return (
    <>
      <Heading title="Tasks" text="What is in flight, what is held up, and what comes next." />
      {!columns ? (
        <Waiting {...reply} />
      ) : columns.some(({ total }) => total > 0) ? (
        <div class="board">
          {columns.map((column) => (
            <Lane key={column.status} {...column} />
          ))}
        </div>
      ) : (
        <Empty icon="tasks" title="No tasks yet" text="A task is private until you publish it.">
          <Command line='logbook task add "What needs doing"' />
        </Empty>
      )}
    </>
  );
}

function Lane({ status, heading, kind, total, tasks }: Column): JSX.Element {
  return (
    <section class={total > 0 ? "lane" : "lane vacant"} aria-label={heading}>
      <h2>
        <span class={`state ${kind}`}>{heading}</span>
        <small>{groupDigits(total)}</small>
      </h2>
      <Cards tasks={tasks} />
      {total > tasks.length && (
        <a class="more" href={href("tasks", { status })} data-item>
          {plural(total - tasks.length, "more task")}
        </a>
      )}
    </section>
  );
}

function Cards({ tasks }: { tasks: readonly TaskCard[] }): JSX.Element {
  return (
    <div class="cards">
      {tasks.map((task) => (
        <Card key={task.id} {...task} />
      ))}
    </div>
  );
}

const MOST_DECISIONS = 2;

function Card(task: TaskCard): JSX.Element {
  const hindrance = whyNotReady(task);
  return (
    <a class={`card task ${task.scope}`} href={taskAddress(task.slug)} data-item>
      <h3 dir="auto">
        <Words text={task.title} />
      </h3>
      {hindrance && hindrance !== task.status && (
        <p class="remark hindrance">
          <Icon name="blocked" />
          <span>{hindrance}</span>
        </p>
      )}
      {task.decisions.slice(-MOST_DECISIONS).map((decision, at) => (
        <p key={at} class="remark" title="A decision">
          <Icon name="decision" />
          <span>{decision}</span>
        </p>
      ))}
      {task.claim && <small>{describeClaim(task.claim)}</small>}
      <TaskBadges {...task} />
    </a>
  );
}

export function TaskBadges({ priority, tags, scope }: Pick<TaskCard, "priority" | "tags" | "scope">): JSX.Element {
  return (
    <span class="badges">
      <span class="badge" title="Priority">
        P{priority}
      </span>
      {tags.map((tag) => (
        <span key={tag} class="badge">
          #{tag}
        </span>
      ))}
      {scope === "private" && <PrivateBadge />}
    </span>
  );
}
