// One item of the queue: what would leave of it, the code that it is about, and the choices.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { bodyEntries, noteFlags } from "../../../api/notes/words.ts";
import type { ReviewChoice, ReviewItem } from "../../../api/sharing/review-queue.ts";
import { groupOf, titleOf } from "../../../api/sharing/review-words.ts";
import { act } from "../act.ts";
import { Flags } from "../parts/badges.tsx";
import { Notice, Waiting } from "../parts/messages.tsx";
import { FIELD_TITLES } from "../parts/note-card.tsx";
import { href, taskAddress } from "../route.ts";
import { type Failure, useAnswer } from "../use-answer.ts";
import { Diff } from "./diff.tsx";
import { Form, formFor, valuesOf } from "./form.tsx";
import { Records, Rows } from "./records.tsx";
import { answers, forms, news, put, seen, wanted } from "./sitting.ts";

type Choice = Exclude<ReviewChoice, "skip">;

/** The terminal's keys, but for `k`, which moves up a list here. */
const BUTTONS: Readonly<Record<Choice, readonly [key: string, label: string]>> = {
  publish: ["p", "Publish"],
  edit: ["e", "Edit"],
  keep: ["K", "Keep private"],
  delete: ["d", "Delete"],
  confirm: ["c", "Still holds"],
  move: ["m", "Move"],
  retire: ["r", "Retire"],
};

const DONE: Partial<Record<Choice, string>> = {
  edit: "Saved",
  keep: "Kept private",
  confirm: "Confirmed",
  move: "Moved",
  retire: "Retired",
};

export function Card({ item, version }: { item: ReviewItem; version: string }): JSX.Element {
  const { id } = item;
  const reply = useAnswer("card", { id, version });
  const { preview, held, diff } = reply.answer ?? {};
  const [answer, form, isWanted] = [answers.use().get(id), forms.use().get(id), wanted.use() === id];
  const [failure, setFailure] = useState<Failure | undefined>(undefined);
  const box = useRef<HTMLElement>(null);
  const isBusy = useRef(false);
  useLayoutEffect(() => {
    if (!isWanted) return;
    box.current?.focus();
    wanted.set(null);
  }, [isWanted]);

  async function take(choice: Choice): Promise<void> {
    if (isBusy.current) return;
    isBusy.current = true;
    const cards = [...document.querySelectorAll<HTMLElement>(".review-card")];
    const at = cards.findIndex((card) => card.dataset.item === id);
    const neighbour = (cards[at + 1] ?? cards[at - 1])?.dataset.item;
    const taken = await act("step", { id, choice, values: form && valuesOf(form), before: form?.before });
    isBusy.current = false;
    setFailure(taken.failure);
    if (!taken.answer) return;
    const { next } = taken.answer;
    put(forms, id, undefined);
    // What was agreed to is not what the card will show.
    put(answers, id, undefined);
    news.set(
      `${DONE[choice]}: ${titleOf(item)}${next && next !== id ? ". The team learns of it once you publish its record." : ""}`,
    );
    wanted.set(next ?? neighbour ?? null);
  }

  async function choose(choice: Choice): Promise<void> {
    if (choice === "publish")
      for (const { content } of [...(preview?.notes ?? []), ...(preview?.tasks ?? [])]) seen.add(content);
    if (choice === "publish" || choice === "delete") return put(answers, id, answer === choice ? undefined : choice);
    if (choice === "keep" || choice === "confirm") return take(choice);
    const opened = await formFor(item, choice);
    setFailure(opened.failure);
    put(forms, id, opened.answer);
  }

  const cancel = (): void => {
    put(forms, id, undefined);
    setFailure(undefined);
    wanted.set(id);
  };
  const offered = item.choices.flatMap((choice) =>
    choice === "skip" || (choice === "publish" && !preview) ? [] : choice,
  );
  return (
    <article ref={box} class={`review-card ${answer ?? ""}`} aria-label={titleOf(item)} tabIndex={-1} data-item={id}>
      <Title item={item} />
      <div class={diff ? "beside" : undefined}>
        <div>
          {form ? (
            <Form id={id} form={form} onSubmit={() => take(form.choice)} onCancel={cancel} />
          ) : !reply.answer ? (
            <Waiting {...reply} />
          ) : preview ? (
            <Records {...preview} />
          ) : (
            <AsItIs item={item} />
          )}
          {held && <Notice text={`It cannot be published as it is. ${held.message} ${held.hint}`} />}
          {failure && <Notice text={`${failure.message} ${failure.hint}`} />}
        </div>
        {diff && <Diff {...diff} />}
      </div>
      {!form && reply.answer && (
        <div class="choices">
          {offered.map((choice) => (
            <button
              key={choice}
              type="button"
              class={`button ${choice}`}
              aria-pressed={choice === "publish" || choice === "delete" ? answer === choice : undefined}
              aria-keyshortcuts={BUTTONS[choice][0].replace(/[A-Z]/, "Shift+$&")}
              data-key={BUTTONS[choice][0]}
              onClick={() => choose(choice)}
            >
              {BUTTONS[choice][1]} <kbd>{BUTTONS[choice][0].replace(/[A-Z]/, "⇧$&")}</kbd>
            </button>
          ))}
        </div>
      )}
    </article>
  );
}

function Title({ item }: { item: ReviewItem }): JSX.Element {
  const note = item.type === "task" ? undefined : (item.type === "upkeep" && item.about) || item.note;
  const flags = note && item.type !== "upkeep" ? noteFlags(note).filter(({ text }) => text !== "private") : [];
  return (
    <header>
      <p class="badges">
        <small>{groupOf(item)}</small>
        {item.by_agent && <span class="badge caution">written by an agent</span>}
        <Flags flags={flags} />
      </p>
      <h2 dir="auto">
        <a href={item.type === "task" ? taskAddress(item.task.slug) : href(`notes/${note?.id}`)}>{titleOf(item)}</a>
      </h2>
      {item.type === "upkeep" && item.about && (
        <p dir="auto">That note: {item.about.body.summary ?? item.about.topic}</p>
      )}
    </header>
  );
}

function AsItIs({ item }: { item: ReviewItem }): JSX.Element | null {
  if (item.type === "task") return null;
  const { body, now } = item.note;
  const rows = bodyEntries(body).map(([field, text]) => [FIELD_TITLES[field], text] as const);
  return <Rows rows={now.paths.length > 0 ? [...rows, ["Files", now.paths.join(", ")]] : rows} />;
}
