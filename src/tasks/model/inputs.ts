// What people and programs give to change or select tasks. The library publishes these types.

export interface TaskFilter {
  /** Closed tasks too. Naming a status does that as well. */
  readonly all?: boolean;
  readonly status?: string;
  /** It must have each. */
  readonly tags?: readonly string[];
  /** A slug. */
  readonly parent?: string;
  /** `me`, `none`, an e-mail address, a user id or a name. */
  readonly assignee?: string;
}

export interface NewTask {
  readonly title: string;
  readonly body?: string;
  /** A taken one is an error. */
  readonly slug?: string;
  readonly status?: string;
  readonly priority?: number | string;
  readonly position?: number | string;
  readonly tags?: readonly string[];
  readonly source?: string;
  readonly parent?: string;
  readonly blockedBy?: readonly string[];
  /** `me`, an e-mail address, a user id or a name. `none` and the empty text are nobody. */
  readonly assignee?: string;
}

/** Lines are named by number or id. */
export type Verdict = { readonly lines: readonly (string | number)[] } & (
  | ({ readonly action: "task" } & Partial<Pick<NewTask, "title" | "priority" | "tags">>)
  | { readonly action: "merge"; readonly into: string }
  | { readonly action: "discard" | "done" | "restore" }
);

export interface CaptureOptions extends Pick<NewTask, "tags" | "priority" | "parent"> {
  /** What to call a plan that has no title of its own. */
  readonly title?: string;
}

export interface DecisionText {
  readonly decision: string;
  readonly rationale?: string;
}

export interface TaskEdits extends Partial<Omit<NewTask, "tags" | "blockedBy">> {
  /** Empty detaches it. */
  readonly parent?: string;
  /** Why it is blocked. Empty takes the line away. */
  readonly block?: string;
  readonly addTags?: readonly string[];
  readonly removeTags?: readonly string[];
}

export const POSITIONS = ["before", "after", "firstChild", "lastChild"] as const;

export interface NewSection {
  readonly heading: string;
  readonly position: (typeof POSITIONS)[number];
  /** The section that `position` is relative to; by default the whole body. */
  readonly path?: string;
  readonly body?: string;
}
