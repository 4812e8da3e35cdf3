// Every command, under its heading in the help. A run loads only the one that it names.
import type { CommandGroups, Family } from "./define.ts";

const TASK: Family = {
  summary: "add, start, finish and share tasks",
  groups: {
    "Plan:": {
      add: () => import("./commands/task/add.ts"),
      list: () => import("./commands/task/list.ts"),
      tree: () => import("./commands/task/tree.ts"),
      show: () => import("./commands/task/show.ts"),
      find: () => import("./commands/task/find.ts"),
      edit: () => import("./commands/task/edit.ts"),
    },
    "Work:": {
      next: () => import("./commands/task/next.ts"),
      "on-deck": () => import("./commands/task/on-deck.ts"),
      start: () => import("./commands/task/start.ts"),
      done: () => import("./commands/task/done.ts"),
      block: () => import("./commands/task/block.ts"),
      unblock: () => import("./commands/task/unblock.ts"),
      pause: () => import("./commands/task/pause.ts"),
      resume: () => import("./commands/task/resume.ts"),
      abandon: () => import("./commands/task/abandon.ts"),
      delete: () => import("./commands/task/delete.ts"),
      check: () => import("./commands/task/check.ts"),
    },
    "Record and share:": {
      decide: () => import("./commands/task/decide.ts"),
      link: () => import("./commands/task/link.ts"),
      log: () => import("./commands/task/log.ts"),
      history: () => import("./commands/task/history.ts"),
      publish: () => import("./commands/task/publish.ts"),
    },
    "In and out:": {
      capture: () => import("./commands/task/capture.ts"),
      export: () => import("./commands/task/export.ts"),
    },
  },
};

const KEY: Family = {
  summary: "sign your notes, so that nobody can write as you",
  groups: {
    "Commands:": {
      enroll: () => import("./commands/sharing/key/enroll.ts"),
      adopt: () => import("./commands/sharing/key/adopt.ts"),
    },
  },
};

const CONFIG: Family = {
  summary: "show and change this clone's settings",
  groups: {
    "Commands:": {
      list: () => import("./commands/setup/config/list.ts"),
      get: () => import("./commands/setup/config/get.ts"),
      set: () => import("./commands/setup/config/set.ts"),
      unset: () => import("./commands/setup/config/unset.ts"),
    },
  },
};

const JOURNAL: Family = {
  load: () => import("./commands/journal.ts"),
  groups: {
    "Commands:": {
      add: () => import("./commands/journal/add.ts"),
    },
  },
};

export const COMMANDS: CommandGroups = {
  "Start here:": {
    setup: () => import("./commands/setup/setup.ts"),
    note: () => import("./commands/notes/note.ts"),
    review: () => import("./commands/sharing/review.ts"),
    sync: () => import("./commands/sharing/sync.ts"),
    why: () => import("./commands/recall/why.ts"),
    query: () => import("./commands/notes/query.ts"),
    status: () => import("./commands/setup/status.ts"),
    task: TASK,
  },
  "Write notes:": {
    edit: () => import("./commands/notes/edit.ts"),
    delete: () => import("./commands/notes/delete.ts"),
    confirm: () => import("./commands/notes/confirm.ts"),
    move: () => import("./commands/notes/move.ts"),
    retire: () => import("./commands/notes/retire.ts"),
    backfill: () => import("./commands/notes/backfill.ts"),
  },
  "Read notes:": {
    list: () => import("./commands/notes/list.ts"),
    show: () => import("./commands/notes/show.ts"),
    explain: () => import("./commands/recall/explain.ts"),
    path: () => import("./commands/recall/path.ts"),
    summary: () => import("./commands/recall/summary.ts"),
    stats: () => import("./commands/recall/stats.ts"),
    inject: () => import("./commands/recall/inject.ts"),
  },
  "Share:": {
    publish: () => import("./commands/sharing/publish.ts"),
    trust: () => import("./commands/sharing/trust.ts"),
    vouch: () => import("./commands/sharing/vouch.ts"),
    purge: () => import("./commands/sharing/purge.ts"),
    audit: () => import("./commands/sharing/audit.ts"),
    key: KEY,
    verify: () => import("./commands/sharing/verify.ts"),
    gc: () => import("./commands/sharing/gc.ts"),
  },
  "Tasks:": {
    jot: () => import("./commands/jot.ts"),
    triage: () => import("./commands/triage.ts"),
    context: () => import("./commands/context.ts"),
    "session-end": () => import("./commands/session-end.ts"),
  },
  "See:": {
    serve: () => import("./commands/serve.ts"),
    report: () => import("./commands/recall/report.ts"),
    demo: () => import("./commands/demo.ts"),
  },
  "Agents:": {
    journal: JOURNAL,
    install: () => import("./commands/setup/install.ts"),
    snippet: () => import("./commands/setup/snippet.ts"),
    hook: () => import("./commands/background/hook.ts"),
    "catch-up": () => import("./commands/background/catch-up.ts"),
    warm: () => import("./commands/background/warm.ts"),
    "auto-fetch": () => import("./commands/background/auto-fetch.ts"),
    "auto-push": () => import("./commands/background/auto-push.ts"),
    repair: () => import("./commands/background/repair.ts"),
  },
  "Connect:": {
    mcp: () => import("./commands/mcp.ts"),
    import: () => import("./commands/setup/import.ts"),
    export: () => import("./commands/setup/export.ts"),
  },
  "Set up:": {
    config: CONFIG,
    uninstall: () => import("./commands/setup/uninstall.ts"),
    init: () => import("./commands/setup/init.ts"),
    join: () => import("./commands/setup/join.ts"),
    "install-hook": () => import("./commands/setup/install-hook.ts"),
    "post-commit": () => import("./commands/background/post-commit.ts"),
    "pre-push": () => import("./commands/background/pre-push.ts"),
    reconcile: () => import("./commands/recall/reconcile.ts"),
    doctor: () => import("./commands/setup/doctor.ts"),
    completion: () => import("./commands/completion.ts"),
    "completion-names": () => import("./commands/completion-names.ts"),
  },
};
