import type { Cast } from "../cast.ts";
import type { Stage } from "../stage.ts";

export function sharedTask(stage: Stage, { ana, ben }: Cast): void {
  stage.scene("A task outlives its session", "Ana plans the follow-up. Ben takes it, and her next session knows.");
  ana.logbook(["task", "add", "Backfill March revenue", "--priority", "high"]);
  ana.logbook(["task", "publish", "backfill-march-revenue", "--yes", "--push"], /^published/);
  ben.logbook(["sync"], /task/);
  ben.logbook(["task", "start"]);
  ben.quietly(["task", "log", "backfill-march-revenue", "Ask Dana before touching the ledger"]);
  ben.quietly(["sync"]);
  ana.quietly(["sync"]);
  const briefing = ana.logbook(["context"], /^(?:## In progress|- backfill)/);
  stage.claim("Ben's claim reached Ana with a plain sync.", /In progress\n- backfill.*started by/.test(briefing));
  stage.claim("What he typed on the task stays with him until he publishes.", !stage.objectsHold("remote.git", "Dana"));
}
