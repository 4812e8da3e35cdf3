// The words that people and agents bring from git and from other trackers, by ours.

type Table = Readonly<Record<string, string>>;

/** Our words for one of theirs, the likeliest first. */
export function oursFor(table: Table, word: string): string[] {
  return Object.keys(table).filter((ours) => table[ours]?.split(" ").includes(word.toLowerCase()));
}

export const NOTE_VERBS: Table = {
  note: "note record write remember save",
  list: "list ls log",
  query: "query search find grep recall",
  show: "show get view cat",
  edit: "edit update amend modify",
  delete: "delete rm remove forget",
  publish: "publish share",
  purge: "purge unpublish withdraw retract",
};

export const OTHER_COMMANDS: Table = {
  sync: "push",
  "sync --fetch-only": "fetch pull",
  why: "blame annotate",
  "triage --list": "inbox",
  context: "briefing prime",
  serve: "ui web viewer browse dashboard",
  config: "configure settings",
  export: "backup",
  import: "restore migrate",
  reconcile: "reindex",
  "key enroll": "enroll enrol sign",
  "--version": "version",
};

export const TASK_VERBS: Table = {
  add: "add create new",
  list: "list ls ready",
  show: "show get view info",
  find: "find search query",
  edit: "edit update set modify rename move",
  next: "next",
  "on-deck": "on-deck ondeck deck",
  tree: "tree",
  start: "start claim begin take",
  done: "done close finish complete resolve",
  block: "block depend",
  pause: "pause stop defer",
  resume: "resume reopen unpause continue",
  abandon: "abandon drop cancel",
  delete: "delete rm remove",
  decide: "decide decision",
  log: "log comment journal note",
  check: "check",
  publish: "publish share",
};

export const NOT_UNDER_TASK: Table = {
  status: "status",
  jot: "jot",
  triage: "triage inbox",
  context: "context briefing",
  sync: "sync",
  purge: "purge",
  import: "import",
};

export const FLAGS: Table = {
  "--body": "--description --desc --notes --details -d -m",
  "--summary": "-m -s --message --text --body --description",
  "--topic": "--title --subject",
  "--why": "--reason --because --rationale",
  "--reason": "--why --because --message -m",
  "--paths": "--file --files -f -p",
  "--path": "--file --files",
  "--input": "--from-file -i",
  "--kind": "--type",
  "--author": "--user --by",
  "--tag": "--tags --label --labels",
  "--blocked-by": "--depends-on --depends --deps --after --blocker --blockers --blocked_by --blockedby",
  "--since": "--after --from",
  "--until": "--before --to",
  "--limit": "--max --count --max-count --top",
  "--priority": "--prio",
  "--status": "--state",
  "--slug": "--new-slug --rename",
  "--all": "--closed --include-closed",
  "--by": "--on --blocked-by",
  "--yes": "--force -f --confirm",
  "--dry-run": "-n --preview --check",
  "--version": "-v",
};

/** Flags that name what is a plain argument here. */
export const ARGUMENT_FLAGS = ["--title", "--name", "--task", "--slug", "--id", "--url", "--decision", "--query"];
