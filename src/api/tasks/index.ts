export type {
  CaptureOptions,
  DecisionText,
  NewTask,
  TaskEdits,
  TaskFilter,
  Verdict,
} from "../../tasks/model/inputs.ts";
export type {
  Activity,
  Branch,
  Briefing,
  Decision,
  Jot,
  Link,
  Relative,
  Summary,
  TaskInFull,
  Triaged,
} from "../../tasks/model/results.ts";
export type { Task } from "../../tasks/model/task.ts";
export { type BodyEdit, editBody, taskHeadings as headings, taskSection as section } from "./body.ts";
export { getBriefing as briefing } from "./briefing.ts";
export { captureTasks as capture } from "./capture.ts";
export { type Candidate, checkTasks as check, confirmDone } from "./check.ts";
export { decideOnTask as decide } from "./decide.ts";
export { dormantTasks as dormant, triageTasks as triageDormant } from "./dormant.ts";
export {
  addLink as link,
  createTask as add,
  editTask as edit,
  logOnTask as log,
  removeLink as unlink,
  removeTask as delete,
} from "./edit.ts";
export { endSession } from "./end-session.ts";
export { type ExportedTasks, exportTasks as export } from "./export.ts";
export { type FoundTask, findTasks as find, type TaskSearch } from "./find.ts";
export { type PastChange, taskHistory as history } from "./history.ts";
export { applyTaskForm as applyForm, type TaskForm, taskForm as form } from "./in-editor.ts";
export { jot, listInbox as inbox, triageInbox as triage } from "./inbox.ts";
export { listTasks as list, nextTask as next, tasksOnDeck as onDeck, taskTree as tree } from "./list.ts";
export { addEntry, deleteDecision, deleteEntry, editDecision, editEntry } from "./records.ts";
export { showTask as show } from "./show.ts";
export {
  abandonTask as abandon,
  blockTask as block,
  finishTask as done,
  pauseTask as pause,
  type Reason,
  resumeTask as resume,
  startTask as start,
  unblockTask as unblock,
} from "./status.ts";
