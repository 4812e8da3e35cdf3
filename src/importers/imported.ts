// What a reader finds in another tool's files, in Logbook's terms. Times are Unix milliseconds.
import type { JournalEvent } from "../journal/event.ts";
import type { JsonFile } from "../platform/jsonc.ts";
import type { Problems } from "./problems.ts";

export interface Entry {
  /** Names it for good, so that importing it again adds nothing. */
  readonly key: string;
  /** A second key, for the name that the other tool's users know it by. */
  readonly alias?: string;
  readonly at: number;
  readonly text: string;
}

export interface ImportedTask {
  readonly key: string;
  /** The file or row, for messages. */
  readonly where: string;
  /** Empty in a tracker that has ids. */
  readonly slug: string;
  /** What other rows of a tracker call it. A later import brings changes of its status. */
  readonly id?: string;
  readonly assignee?: string;
  readonly title: string;
  readonly body: string;
  /** One of our default names, or one from the tool's own list. */
  readonly status: string;
  /** Where the source was listed without it: whether it is closed, or only why. A later import leaves that alone. */
  readonly unsaid?: "state" | "reason";
  readonly priority: number | undefined;
  readonly position?: number;
  readonly tags: readonly string[];
  readonly source: string;
  readonly created: number;
  readonly updated?: number;
  readonly closed?: number;
  readonly block?: { readonly at: number; readonly reason: string };
  /** Slugs, as the source spells them. */
  readonly parent: string | undefined;
  readonly blockedBy: readonly string[];
  readonly links: readonly {
    readonly at: number;
    readonly url: string;
    readonly kind?: string;
    readonly label: string;
  }[];
  readonly decisions: readonly (Entry & { readonly rationale: string })[];
  readonly activity: readonly (Entry & { readonly kind: string })[];
}

export interface ImportedLine extends Entry {
  readonly isDiscarded: boolean;
  readonly isDone?: boolean;
  /** The key that 0.1.0 gave it, where that is another. */
  readonly formerKey?: string;
}

export interface ImportedBacklog {
  readonly tasks: readonly ImportedTask[];
  readonly inbox: readonly ImportedLine[];
  /** The project's own. */
  readonly activity: ImportedTask["activity"];
  readonly summaries: readonly Entry[];
  /** The tool's own list of statuses, if it has one. */
  readonly statusFile?: JsonFile;
  /** Anyone may have written it, so it is sanitised like a teammate's text. */
  readonly isFromStrangers?: boolean;
  /** What was passed over on purpose, and why. */
  readonly remarks?: readonly string[];
}

export interface ImportedSession {
  readonly session: string;
  readonly events: readonly JournalEvent[];
}

export type Item =
  | "tasks"
  | "inbox_lines"
  | "decisions"
  | "links"
  | "parents"
  | "dependencies"
  | "entries"
  | "summaries"
  | "notes"
  | "task_changes"
  | "journal_events";

/** How many things of each kind are new, and how many were here already. */
export class Tally {
  readonly added: Partial<Record<Item, number>> = {};
  readonly present: Partial<Record<Item, number>> = {};

  count(item: Item, isNew: boolean, count = 1): void {
    const counts = isNew ? this.added : this.present;
    if (count > 0) counts[item] = (counts[item] ?? 0) + count;
  }

  add({ added, present }: Tally): void {
    for (const [item, count] of Object.entries(added)) this.count(item as Item, true, count);
    for (const [item, count] of Object.entries(present)) this.count(item as Item, false, count);
  }
}

/** One run over one source. */
export interface Run {
  readonly path: string;
  readonly tally: Tally;
  readonly problems: Problems;
  /** Count and check, but save nothing. */
  readonly isPreview: boolean;
}
