import type { Cast } from "../cast.ts";
import { growProject, notePrivately } from "./project.ts";
import { planTasks, workWithAgent } from "./work.ts";

/** Goes on off stage, until each view of the viewer has something to show in Ben's clone. */
export function furnish(cast: Cast): void {
  growProject(cast);
  planTasks(cast);
  workWithAgent(cast.ben);
  notePrivately(cast.ben);
}
