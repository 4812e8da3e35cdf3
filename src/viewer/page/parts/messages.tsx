// What stands in for content, or above it.
import type { ComponentChildren, JSX } from "preact";
import type { Reply } from "../use-answer.ts";
import { Icon, type IconName } from "./icon.tsx";

/** Backticks mark code. Nothing else in a text means anything. */
export function Words({ text }: { text: string }): JSX.Element {
  return <>{text.split(/`([^`\n]+)`/).map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))}</>;
}

interface EmptyProps {
  readonly icon: IconName;
  readonly title: string;
  readonly text: string;
  readonly children?: ComponentChildren;
}

export function Empty({ icon, title, text, children }: EmptyProps): JSX.Element {
  return (
    <div class="empty">
      <Icon name={icon} />
      <h2>{title}</h2>
      <p>
        <Words text={text} />
      </p>
      {children}
    </div>
  );
}

export function Notice({ text }: { text: string }): JSX.Element {
  return (
    <p class="notice" role="status">
      <Icon name="warning" />
      <span>
        <Words text={text} />
      </span>
    </p>
  );
}

/** For a reply that has no answer, yet or at all. */
export function Waiting({ failure }: Reply<unknown>): JSX.Element {
  if (failure) return <Empty icon="warning" title={failure.message} text={failure.hint} />;
  return <p class="loading">Reading…</p>;
}
