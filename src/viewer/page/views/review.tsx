import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { UNPUSHED } from "../../../api/sharing/review-words.ts";
import { plural } from "../../../platform/text.ts";
import { Heading } from "../parts/layout.tsx";
import { Empty, Notice, Words } from "../parts/messages.tsx";
import { Paged } from "../parts/paged.tsx";
import { Card } from "../review/card.tsx";
import { PlanDialog } from "../review/plan.tsx";
import { answers, news } from "../review/sitting.ts";
import { useAnswer } from "../use-answer.ts";

export function ReviewView(): JSX.Element {
  return (
    <div class="review">
      <Heading title="Review" text="Nothing is published or deleted until you finish, and agree to the plan." />
      <Paged name="queue">
        {({ items, total, unpushed, isLooking, version }, isFirst) => (
          <>
            {isFirst && unpushed && <Notice text={UNPUSHED} />}
            {isFirst && total > 0 && !isLooking && (
              <p class="count">{plural(total, "thing waits", "things wait")} for you</p>
            )}
            {isFirst && isLooking && <p class="count">Looking for stale notes among yours…</p>}
            {total === 0 && !isLooking && (
              <Empty icon="review" title="Nothing waits for you" text="A new note will appear here." />
            )}
            {items.map((item) => (
              <Card key={item.id} item={item} version={version} />
            ))}
          </>
        )}
      </Paged>
      <Finish />
    </div>
  );
}

function Finish(): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  const given = answers.use();
  const chosen = (useAnswer("queue").answer?.open ?? []).flatMap((id) => given.get(id) ?? []);
  const counts = ["publish", "delete"].flatMap((answer) => {
    const { length } = chosen.filter((one) => one === answer);
    return length > 0 ? `${length} to ${answer}` : [];
  });
  return (
    <div class="finish">
      <p role="status">
        <Words text={news.use()} />
      </p>
      <strong>{counts.join(", ")}</strong>
      <button
        type="button"
        class="button chief"
        data-key="f"
        disabled={chosen.length === 0}
        onClick={() => setAsking(true)}
      >
        Finish <kbd>f</kbd>
      </button>
      {isAsking && <PlanDialog onClose={() => setAsking(false)} />}
    </div>
  );
}
