import type { JSX } from "preact";

/** One line of code. What wraps hangs below its own indentation, where it cannot pass for a line of an outer block. */
export function CodeText({ text, sign }: { text: string; sign?: string }): JSX.Element {
  // A tab's width depends on where its line starts.
  const hang = text.includes("\t") ? 0 : text.search(/[^ ]|$/) + (sign ? 4 : 2);
  return (
    <span data-sign={sign} style={{ "--hang": `${hang}ch` }}>
      {text}
    </span>
  );
}
