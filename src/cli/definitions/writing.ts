import type { Option } from "commander";
import { type Definition, option, repeatable } from "../define.ts";

function noteFields(): Option[] {
  return [
    option("--kind <kind>", "finding (the default), change or decision"),
    option("--topic <text>", "a short title; by default the start of the summary"),
    option("--summary <text>", "what happened, in a sentence"),
    option("--why <text>", "the reason"),
    option("--what <text>", "what changed"),
    option("--wrong <text>", "how wrong it was"),
    option("--fix <text>", "what fixed it"),
    option("--ruled-out <text>", "what was tried, and why it failed"),
    option("--evidence <text>", "proof, which stays private unless you publish it too"),
    repeatable("--paths <paths...>", "files, folders and globs, or file:10-12 for lines"),
    repeatable("--supersedes <id>", "the note that this one corrects, a teammate's too"),
    option("--input <file>", "read the fields from JSON or YAML; - is stdin"),
  ];
}

export const WRITING_COMMANDS: readonly Definition[] = [
  {
    usage: "note",
    summary: "record a reason, privately; with no flags, in your editor",
    options: [
      ...noteFields(),
      option("--from-stdin", "read the summary, as plain text, from stdin"),
      option("--before-commit", "belong to the next commit of this worktree"),
      option("--commit <rev>", "belong to this commit, in place of HEAD"),
    ],
    examples: [
      'logbook note --kind change --summary "Refunds no longer count as revenue" \\',
      '  --why "Refund rows had a positive sign" --wrong "Revenue 3% too high" --fix "Filter on status"',
      'logbook note --summary "Exports stall at night" --why "The vendor\'s backup" --paths \'jobs/*.py\'',
      "logbook note --input note.yaml",
    ],
    load: () => import("../commands/note.ts"),
  },
  {
    usage: "edit <id>",
    summary: "change a private note; with no flags, in your editor",
    options: noteFields(),
    examples: ['logbook edit 7f3a9c01 --wrong "Revenue 4% too high"', 'logbook edit 7f3a9c01 --evidence ""'],
    load: () => import("../commands/edit.ts"),
  },
  {
    usage: "delete <id>",
    summary: "delete a private note",
    options: [option("-y, --yes", "do not ask")],
    load: () => import("../commands/delete.ts"),
  },
  {
    usage: "backfill [range]",
    summary: "copy old commits into private, inferred notes",
    options: [option("--mine", "only your own commits")],
    examples: ["logbook backfill", "logbook backfill v1.0.0..HEAD --mine"],
    load: () => import("../commands/backfill.ts"),
  },
];
