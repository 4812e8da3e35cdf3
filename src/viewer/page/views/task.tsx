import type { JSX } from "preact";
import type { Relative, TaskInFull } from "../../../api/tasks/words.ts";
import { describeAssignee, describeClaim, headingOf, whyNotReady } from "../../../api/tasks/words.ts";
import { describeAge } from "../../../platform/clock.ts";
import { plural, shellWord } from "../../../platform/text.ts";
import { Age, fullTime } from "../parts/age.tsx";
import { Command } from "../parts/command.tsx";
import { Fact, Field, Heading, Section } from "../parts/layout.tsx";
import { Rendered } from "../parts/markup.tsx";
import { Notice, Waiting } from "../parts/messages.tsx";
import { href, type Route, taskAddress } from "../route.ts";
import { useAnswer } from "../use-answer.ts";
import { TaskBadges } from "./tasks.tsx";

export function TaskView({ item }: Route): JSX.Element {
  const reply = useAnswer("task", { slug: item });
  const push = useAnswer("overview").answer?.hasRemote ? " --push" : "";
  if (!reply.answer) return <Waiting {...reply} />;
  const task = reply.answer;
  const [slug, hindrance] = [shellWord(task.slug), whyNotReady(task)];
  const blockedFor = task.blocked ? ` (blocked ${describeAge(Date.parse(task.blocked.since))})` : "";
  const isAnothers = task.claim && !task.claim.stale && !(task.claim.own && task.claim.session === null);
  return (
    <div class="detail">
      <article>
        <p class="eyebrow">
          <span class={`state ${task.kind}`}>{headingOf(task.status)}</span>
          <span class="path">{task.slug}</span>
          <TaskBadges {...task} />
        </p>
        <Heading title={task.title} />
        {(task.blocked || (hindrance && hindrance !== task.status)) && (
          <Notice text={`Not ready: ${hindrance}${blockedFor}`} />
        )}
        {task.overridden?.map((field) => (
          <Notice
            key={field}
            text={`A teammate's edit of the ${field} won over yours, which \`logbook task history ${slug}\` has.`}
          />
        ))}
        {task.body && (
          <Field title="Details">
            <Rendered markup={task.markup} />
          </Field>
        )}
        {task.decisions.map(({ id, decision, rationale, user }) => (
          <Field key={id} name="decided" title="Decision">
            <a class="prose" href={href(`notes/${id}`, { user })} data-item>
              {decision}
            </a>
            {rationale && <p class="prose rationale">{rationale}</p>}
          </Field>
        ))}
        <Activity {...task} />
        <Section title="In a terminal">
          {isAnothers && task.kind !== "active" && task.kind !== "closed" ? (
            <Command label="Take it over." line={`logbook task start ${slug} --force`} />
          ) : task.kind === "closed" || task.kind === "blocked" ? (
            <Command label="Take it up again." line={`logbook task resume ${slug}`} />
          ) : task.kind === "active" ? (
            <Command label="Close it." line={`logbook task done ${slug}`} />
          ) : (
            <Command label="Claim it." line={`logbook task start ${slug}`} />
          )}
          {(task.scope === "private" || task.unpublished > 0) && (
            <Command
              label="Publish it. You see what will leave before it does."
              line={`logbook task publish ${slug}${push}`}
            />
          )}
        </Section>
      </article>
      <TaskFacts {...task} />
    </div>
  );
}

const MOST_ACTIVITY = 100;

function Activity({ activity }: TaskInFull): JSX.Element {
  const older = activity.length - MOST_ACTIVITY;
  return (
    <Section title="Activity">
      <ol class="activity">
        {activity.slice(0, MOST_ACTIVITY).map(({ text, time, own, user }, at) => (
          <li key={at}>
            <p class="prose">{text}</p>
            <p class="meta">
              <span>{own ? "you" : user}</span>
              <Age time={time} />
            </p>
          </li>
        ))}
      </ol>
      {older > 0 && <small>And {plural(older, "older entry", "older entries")}.</small>}
    </Section>
  );
}

function TaskFacts(task: TaskInFull): JSX.Element {
  return (
    <dl class="facts">
      <Fact title="Created">
        {fullTime(task.created)}
        {task.claim && <small>{describeClaim(task.claim)}</small>}
      </Fact>
      <Fact title="Scope">
        {task.scope}
        {task.unpublished > 0 && <small>{plural(task.unpublished, "change is", "changes are")} not published</small>}
        {task.ignored > 0 && <small>{plural(task.ignored, "change")} by untrusted writers ignored</small>}
      </Fact>
      <Fact title="Assignee">{describeAssignee(task)}</Fact>
      <Fact title="Source">{task.source}</Fact>
      <Fact title="Parent">{task.parent && <a href={taskAddress(task.parent)}>{task.parent}</a>}</Fact>
      <Relatives title="Blockers" tasks={task.blockers} />
      <Relatives title="Blocks" tasks={task.blocks} />
      <Relatives title="Subtasks" tasks={task.subtasks} />
      <Fact title="Commits">
        {task.commits.map(({ commit, subject }) => (
          <p key={commit}>
            <span class="path">{commit.slice(0, 7)}</span> {subject}
          </p>
        ))}
      </Fact>
      <Fact title="Notes">
        {task.notes.map(({ id, topic }) => (
          <a key={id} href={href(`notes/${id}`)}>
            {topic}
          </a>
        ))}
      </Fact>
      <Fact title="Links">
        {task.links.map(({ id, url, label }) => (
          <p key={id}>
            {label}
            <small class="path">{url}</small>
          </p>
        ))}
      </Fact>
    </dl>
  );
}

function Relatives({ title, tasks }: { title: string; tasks: readonly Relative[] }): JSX.Element {
  return (
    <Fact title={title}>
      {tasks.map((task) => (
        <a key={task.slug} href={taskAddress(task.slug)}>
          {task.title}
          <small>{headingOf(task.status)}</small>
        </a>
      ))}
    </Fact>
  );
}
