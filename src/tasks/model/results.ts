// What reading tasks gives, beyond the Task itself: the `--json` forms. The library publishes these types.
import type { Verdict } from "./inputs.ts";
import type { Task } from "./task.ts";

export const LINK_KINDS = ["github_issue", "github_pr", "commit", "file", "url"] as const;
export type LinkKind = (typeof LINK_KINDS)[number];

export interface Activity {
  /** Null for a change of status, which cannot be edited. */
  readonly id: string | null;
  /** A slug; null for the project's own. */
  readonly task: string | null;
  readonly time: string;
  /** `created`, `status`, `note`, or what an importer gave. */
  readonly kind: string;
  readonly text: string;
  readonly user: string;
  readonly own: boolean;
}

export interface Link {
  readonly id: string;
  readonly kind: LinkKind;
  readonly url: string;
  readonly label: string;
  readonly time: string;
}

export interface Decision {
  /** The note's. */
  readonly id: string;
  readonly decision: string;
  readonly rationale: string;
  readonly time: string;
  readonly user: string;
}

export type Relative = Pick<Task, "slug" | "title" | "status">;

/** All that a task itself holds. */
export interface TaskContent extends Task {
  readonly body: string;
  readonly source: string;
  /** The user who made it. */
  readonly author: string;
  /** Closed ones too. */
  readonly blockers: readonly Relative[];
  readonly links: readonly Link[];
  readonly decisions: readonly Decision[];
  /** Newest first. */
  readonly activity: readonly Activity[];
}

export interface TaskDetail extends TaskContent {
  readonly subtasks: readonly Relative[];
  /** The open tasks that wait for it. */
  readonly blocks: readonly Relative[];
  /** How many records of writers who are not trusted were passed over. */
  readonly ignored: number;
}

export interface Work {
  /** Each newest first. */
  readonly commits: readonly { readonly commit: string; readonly subject: string; readonly time: string }[];
  readonly notes: readonly {
    readonly id: string;
    readonly short_id: string;
    readonly kind: string;
    readonly topic: string;
    readonly created: string;
    readonly scope: string;
  }[];
}

export interface Branch extends Task {
  readonly children: readonly Branch[];
}

export interface Jot {
  /** Counts every line ever jotted, so that it stays the same while others are triaged. */
  readonly number: number;
  readonly id: string;
  readonly text: string;
  readonly tags: readonly string[];
  readonly time: string;
}

export interface Triaged {
  readonly action: Verdict["action"];
  readonly lines: readonly Jot[];
  /** The task that they became or joined. */
  readonly slug: string | null;
}

export interface Summary {
  readonly id: string;
  readonly text: string;
  readonly time: string;
  readonly agent: string | null;
  readonly session: string | null;
}

export interface Section {
  readonly heading: string;
  readonly count: number;
  readonly tasks: readonly Task[];
}

/** The `--json` form of `context`. */
export interface Briefing {
  readonly summary: Summary | null;
  /** Those that have tasks. */
  readonly sections: readonly Section[];
  readonly activity: readonly Activity[];
  readonly inbox: number;
  /** How many open tasks nobody has touched for 30 days. They are in no section. */
  readonly dormant: number;
}

/** The `--json` form of `task show`. */
export interface TaskInFull extends TaskDetail, Work {}

export const DORMANT_DAYS = 30;

export const LONG_BLOCK_DAYS = 7;

/** The `tasks` key of `status --json`. Each list holds the first 20. */
export interface Dashboard {
  readonly total: number;
  readonly counts: Readonly<Record<string, number>>;
  readonly active: readonly Task[];
  readonly active_count: number;
  readonly blocked: readonly (Task & { readonly suggest_pause: boolean })[];
  readonly blocked_count: number;
  readonly next: readonly Task[];
  readonly inbox: number;
  /** `changes` to the text of the shared tasks in `edited` wait for `task publish`, and `unsynced` tasks for `sync`. */
  readonly unpublished: { private: number; edited: readonly string[]; changes: number; unsynced: number };
  readonly skipped: readonly string[];
}
