/** How a run ended. bin/logbook.js keeps compiled code by it: a run that is `done` has compiled the most. */
export type Outcome = "done" | "nothing-to-say" | "failed";
