import type { ComponentChildren, JSX } from "preact";
import { toChildArray } from "preact";
import { useEffect } from "preact/hooks";
import { groupDigits } from "../../../platform/text.ts";

interface Titled {
  readonly title: string;
  readonly children?: ComponentChildren;
}

/** It names the browser's tab too. */
export function Heading({ title, text, children }: Titled & { text?: string }): JSX.Element {
  useEffect(() => {
    document.title = `${title} · Logbook`;
  }, [title]);
  return (
    <header class="heading">
      <div>
        <h1>{title}</h1>
        {text && <p>{text}</p>}
      </div>
      {children}
    </header>
  );
}

export function Section({ title, children }: Titled): JSX.Element {
  return (
    <section class="section">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** A part of a note's or a task's own text. */
export function Field({ title, name = "", children }: Titled & { name?: string }): JSX.Element {
  return (
    <section class={`field ${name}`}>
      <h2>{title}</h2>
      <div>{children}</div>
    </section>
  );
}

/** One with nothing to show is left out. */
export function Fact({ title, children }: Titled): JSX.Element | null {
  if (toChildArray(children).every((child) => child === "")) return null;
  return (
    <div>
      <dt>{title}</dt>
      <dd>{children}</dd>
    </div>
  );
}

export function Totals({ counts }: { counts: Readonly<Record<string, number>> }): JSX.Element {
  return (
    <dl class="totals">
      {Object.entries(counts).map(([title, count]) => (
        <div key={title}>
          <dt>{title}</dt>
          <dd>{groupDigits(count)}</dd>
        </div>
      ))}
    </dl>
  );
}
