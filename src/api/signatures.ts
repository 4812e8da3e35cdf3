// What each operation takes after its caller. The command line and the MCP server check their own input, and the
// library checks it against these.
import { checkArgument, checkInput, type Shape } from "./check-input.ts";
import type * as journal from "./journal/index.ts";
import type * as notes from "./notes/index.ts";
import type * as recall from "./recall/index.ts";
import type * as setup from "./setup/index.ts";
import type * as sharing from "./sharing/index.ts";
import type * as tasks from "./tasks/index.ts";

/** A string's name, with `?` if it may be left out; an object's shape; or null, if the operation checks it. */
export type Parameter = string | Shape<Record<string, unknown>> | null;

type Signature<Args> = { readonly [At in keyof Args]-?: ParameterFor<NonNullable<Args[At]>> | null };
type ParameterFor<Arg> = [Arg] extends [string]
  ? string
  : [Arg] extends [string | number | boolean | readonly unknown[] | (() => unknown)]
    ? null
    : Shape<Arg>;

type Signatures<Operations> = {
  readonly [Name in keyof Operations]: Operations[Name] extends (caller: never, ...args: infer Args) => unknown
    ? Signature<Args>
    : never;
};

/** `required` is how many of the arguments have no default. */
export function checkArguments(signature: readonly Parameter[], args: readonly unknown[], required: number): void {
  for (const [at, parameter] of signature.entries()) {
    const value = args[at];
    if (typeof parameter === "string")
      checkArgument(parameter.replace("?", ""), parameter.endsWith("?") ? (value ?? "") : value);
    else if (parameter && (value !== undefined || at < required)) checkInput(value, parameter);
  }
}

const AMOUNT = { limit: "count", all: "flag" } as const;
const BODY = {
  summary: "text",
  why: "text",
  what: "text",
  wrong: "text",
  fix: "text",
  ruledOut: "text",
  onCommand: "text",
} as const;
const NOTE = { kind: "text", topic: "text", ...BODY, evidence: "text", paths: "texts", supersedes: "texts" } as const;
const FILTERS = { kind: "text", author: "text", path: "text", scope: "text", since: "text", until: "text" } as const;

export const NOTES: Signatures<typeof notes> = {
  write: [{ ...NOTE, commit: "text", beforeCommit: "flag" }],
  edit: ["id", { ...NOTE, commit: "text" }],
  confirm: ["id", { why: "text" }],
  move: ["id", { paths: "texts", why: "text" }],
  retire: ["id", { why: "text" }],
  unpublishedUpkeep: [],
  delete: ["id"],
  backfill: [{ range: "text", mine: "flag" }],
  show: ["id", { raw: "flag" }],
  list: [{ ...FILTERS, ...AMOUNT, stale: "flag", inferred: "flag" }],
  search: ["text", { ...FILTERS, limit: "count", inferred: "flag" }],
};

const MOMENT = { prompt: "text", files: "texts", atStart: "flag", session: "text" } as const;

export const RECALL: Signatures<typeof recall> = {
  why: ["target", AMOUNT],
  explain: ["subject", AMOUNT],
  path: ["from", "to"],
  summary: ["scope?"],
  stats: [{ since: "text" }],
  report: ["range", { requireNote: "texts" }],
  reconcile: [],
  inject: [MOMENT],
  explainInjection: [MOMENT],
};

const TASK_TEXTS = {
  title: "text",
  body: "text",
  slug: "text",
  status: "text",
  source: "text",
  assignee: "text",
} as const;
const TASK = { ...TASK_TEXTS, parent: "text", priority: "level", position: "level", blockedBy: "texts" } as const;
const DECISION = { decision: "text", rationale: "text" } as const;

export const TASKS: Signatures<typeof tasks> = {
  add: [{ ...TASK, tags: "texts" }, null],
  edit: ["name", { ...TASK, block: "text", addTags: "texts", removeTags: "texts" }],
  delete: ["name", { dryRun: "flag" }],
  link: ["name", "url", { kind: "text", label: "text" }],
  unlink: ["name", "url"],
  log: ["name", "text"],
  decide: ["name", { ...DECISION, paths: "texts" }],
  capture: ["plan", { tags: "texts", priority: "level", parent: "text", title: "text" }],
  export: [{ dir: "text", shared: "flag" }],
  start: ["name?", { force: "flag", add: "flag" }],
  done: ["name?", { reason: "text" }],
  block: ["name?", { reason: "text", by: "texts" }],
  unblock: ["name", { by: "texts" }],
  pause: ["name?", { reason: "text" }],
  resume: ["name?", { force: "flag" }],
  abandon: ["name?", { reason: "text" }],
  list: [{ all: "flag", status: "text", tags: "texts", parent: "text", assignee: "text" }],
  tree: [{ root: "text", all: "flag" }],
  show: ["name?"],
  find: ["query?", { status: "text", since: "text", hasDecisions: "flag" }],
  history: ["name"],
  next: [],
  onDeck: [],
  check: ["window?"],
  confirmDone: [null, { names: "list", sure: "flag" }],
  form: ["name"],
  applyForm: [null, "text", null],
  jot: ["text"],
  inbox: [{ discarded: "flag" }],
  triage: [null, null],
  dormant: [],
  triageDormant: [{ keep: "texts", drop: "texts" }],
  briefing: [{ limit: "count" }],
  endSession: ["text?"],
  headings: ["name"],
  section: ["name", "path"],
  editBody: ["name", null],
  addEntry: ["text", { task: "text" }],
  editEntry: [null, "text"],
  deleteEntry: [null],
  editDecision: [null, DECISION],
  deleteDecision: [null],
};

const EVENTS = { session: "text", type: "text", limit: "count" } as const;

export const JOURNAL: Signatures<typeof journal> = {
  list: [{ ...EVENTS, all: "flag" }],
  sessions: [AMOUNT],
  summary: [EVENTS],
  add: [{ summary: "text", type: "text", files: "texts", agent: "text", session: "text", iteration: "count" }],
  export: ["file", EVENTS],
  archive: [{ session: "text" }],
  archives: [{ session: "text" }],
  clear: [{ session: "text", dryRun: "flag" }],
};

const PUBLISHING = { includeEvidence: "flag", allowTable: "flag" } as const;

export const SHARING: Signatures<typeof sharing> = {
  reviewQueue: [],
  reviewCard: [null, PUBLISHING],
  keepPrivate: ["id"],
  planReview: [{ publish: "texts", tasks: "texts", delete: "texts" }, PUBLISHING],
  vouch: [null, { allowTable: "flag" }],
  publish: [null, { ...PUBLISHING, all: "flag", branch: "flag" }],
  publishTasks: [null, PUBLISHING],
  unpublishedNotes: [],
  unpublishedTasks: [],
  sync: [{ remote: "text", fetchOnly: "flag", depth: "count", timeout: "count" }],
  purge: ["name"],
  compact: [],
  audit: [],
  trust: ["name", { remove: "flag", block: "flag", team: "flag" }],
  writers: [],
  enrollKey: [{ key: "text" }],
  adopt: [{ device: "text", allowTable: "flag" }],
  verify: [],
};

const CLONE = { attribution: "text", remote: "text", transport: "text" } as const;

export const SETUP: Signatures<typeof setup> = {
  install: [
    {
      ...CLONE,
      agents: "texts",
      shared: "flag",
      autoFetch: "flag",
      autoPush: "flag",
      userHooks: "flag",
      throwaway: "flag",
      offer: "function",
    },
  ],
  uninstall: [],
  settings: [],
  getSetting: ["key"],
  setSetting: ["key", null, { add: "flag", remove: "flag" }],
  unsetSetting: ["key"],
  init: [CLONE],
  status: [{ tags: "texts" }],
  doctor: [{ remote: "text" }],
  installAgentHooks: ["agent", { path: "text", remove: "flag", shared: "flag", beforeEdits: "flag" }],
  installGitHooks: [{ remove: "flag" }],
  snippet: [],
  import: ["path?"],
  export: ["path"],
};
