import type { JSX } from "preact";
import type { Overview } from "../../../api/recall/browse/overview.ts";
import { Command } from "../parts/command.tsx";

const JOIN = ["Set up this clone, and fetch any notes that your team has shared", "logbook join"] as const;
const INIT = ["Set up this clone", "logbook init"] as const;
const NOTE = ["Record why some code is as it is", 'logbook note --summary "What happened" --why "The reason"'] as const;
const SETUP = ["Let your coding agent read and write notes too", "logbook setup"] as const;

export function FirstStep({ isSetUp, hasRemote, hasReasons, hasAgent }: Overview): JSX.Element {
  return (
    <section class="first-step">
      <h2>{hasReasons ? "This repository has reasons already" : "No notes yet"}</h2>
      <p>
        {hasReasons
          ? "Search for them, or open a file to see them beside their lines. A note adds what a commit leaves out."
          : "A commit says what changed. A note says why. Leave this page open, and your first one will appear here."}
      </p>
      <ol>
        {[...(isSetUp ? [] : [hasRemote ? JOIN : INIT]), NOTE, ...(hasAgent ? [] : [SETUP])].map(([label, line]) => (
          <li key={line}>
            <Command label={label} line={line} />
          </li>
        ))}
      </ol>
    </section>
  );
}
