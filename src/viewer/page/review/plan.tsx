// The one question at the end, about the plan that the server holds.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Outcome, Proposal } from "../../../api/recall/browse/review.ts";
import { destinationLines, finalQuestion } from "../../../api/sharing/review-words.ts";
import { unique } from "../../../platform/lists.ts";
import { plural } from "../../../platform/text.ts";
import { act } from "../act.ts";
import { Notice, Words } from "../parts/messages.tsx";
import type { Reply } from "../use-answer.ts";
import { PLAIN, Records } from "./records.tsx";
import { answers, news, seen } from "./sitting.ts";

export function PlanDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const box = useRef<HTMLDialogElement>(null);
  const [{ answer: proposal, failure }, setProposed] = useState<Reply<Proposal>>({});
  const [isSending, setSending] = useState(false);
  useLayoutEffect(() => {
    box.current?.showModal();
    void act("propose", { answers: Object.fromEntries(answers.get()) }).then(setProposed);
  }, []);
  async function confirm(): Promise<void> {
    if (isSending) return;
    setSending(true);
    const outcome = await act("confirm", { plan: proposal?.id });
    setSending(false);
    if (!outcome.answer) {
      if (!box.current) news.set(`${outcome.failure?.message} ${outcome.failure?.hint}`);
      return setProposed({ failure: outcome.failure });
    }
    answers.set(new Map());
    news.set(describeOutcome(outcome.answer, proposal?.preview.remote.url !== undefined));
    box.current?.close();
  }
  const plan = proposal?.isEmpty ? undefined : proposal;
  const waiting = failure
    ? "That did not work"
    : proposal
      ? "Nothing is left to publish"
      : "Working out what would leave…";
  return (
    <dialog ref={box} aria-labelledby="question" onClose={onClose}>
      <h2 id="question">{plan ? finalQuestion(plan.preview) : waiting}</h2>
      {failure && <Notice text={`${failure.message} ${failure.hint}`} />}
      {plan && <Planned {...plan} />}
      {isSending && <p role="status">Working. If git needs a password, it asks in the terminal.</p>}
      <div class="choices">
        <button type="button" class="button" onClick={() => box.current?.close()}>
          Back
        </button>
        {plan && (
          <button type="button" class="button chief" aria-disabled={isSending} onClick={confirm}>
            Yes
          </button>
        )}
      </div>
    </dialog>
  );
}

/** What the person has not seen on a card, because it has changed since, is shown whole. */
function Planned({ preview, titles }: Proposal): JSX.Element {
  const isNew = ({ content }: { content: string }): boolean => !seen.has(content);
  const unseen = { notes: preview.notes.filter(isNew), tasks: preview.tasks.filter(isNew) };
  const leaving = [
    ...preview.notes.map(({ fields }) => fields[0]?.[1] ?? ""),
    ...unique(preview.tasks.map(({ slug }) => `task ${slug}`)),
  ];
  return (
    <>
      {unseen.notes.length + unseen.tasks.length > 0 && <Notice text="This has changed since its card:" />}
      <Records {...unseen} />
      <ol class="plan">
        {leaving.map((title, at) => (
          <li key={at}>
            <span class="badge tally">Publish</span> <bdi>{title}</bdi>
          </li>
        ))}
        {preview.deletes.map((id) => (
          <li key={id}>
            <span class="badge danger">Delete</span> <bdi>{titles[id]}</bdi>
          </li>
        ))}
      </ol>
      {preview.warnings.map((warning) => (
        <Notice key={warning} text={warning} />
      ))}
      {(leaving.length > 0 ? destinationLines(preview, PLAIN, "now") : []).map((line) => (
        <p key={line} class="destination">
          <Words text={line} />
        </p>
      ))}
    </>
  );
}

function describeOutcome(
  { published, published_tasks, deleted, isPushed, notices }: Outcome,
  hasRemote: boolean,
): string {
  const count = published.length + published_tasks.length;
  const rest = isPushed ? ", and pushed." : hasRemote ? ", but not pushed: `logbook sync` sends it." : ".";
  return [
    ...(count > 0 ? [`Published ${count}${rest}`] : []),
    ...(deleted.length > 0 ? [`Deleted ${plural(deleted.length, "note")}.`] : []),
    ...notices,
  ].join(" ");
}
