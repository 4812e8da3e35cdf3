import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "./icon.tsx";

const CONFIRMS_FOR = 1500;

/** The viewer changes nothing, so it offers the command that would. */
export function Command({ label, line }: { label?: string; line: string }): JSX.Element {
  const [isCopied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(line);
    setCopied(true);
    setTimeout(() => setCopied(false), CONFIRMS_FOR);
  };
  return (
    <div class="command">
      {label && <p>{label}</p>}
      <div>
        <code>{line}</code>
        <button type="button" class="icon-button" aria-label={isCopied ? "Copied" : "Copy"} title="Copy" onClick={copy}>
          <Icon name={isCopied ? "check" : "copy"} />
        </button>
      </div>
    </div>
  );
}
