// Tasks in process, in a sandbox's clones: a step costs no start of Node.
import { openRepository, type Repository } from "../../src/git/repository.ts";
import { applyTaskPublish, planTaskPublish } from "../../src/sharing/publish-tasks.ts";
import { sync } from "../../src/sharing/sync.ts";
import { openStore } from "../../src/store/store.ts";
import { addTask, type NewTask } from "../../src/tasks/add.ts";
import { readBacklog } from "../../src/tasks/backlog.ts";
import { readDetail } from "../../src/tasks/detail.ts";
import { type Actor, changeTask, changeTasks, type Edit } from "../../src/tasks/edit.ts";
import type { Cells } from "../../src/tasks/ledger.ts";
import { readTasks } from "../../src/tasks/quick-reads.ts";
import { type TaskChanges, updateTask } from "../../src/tasks/update.ts";
import type { Folder } from "./sandbox.ts";

export class Planner {
  readonly repo: Repository;

  constructor(readonly folder: Folder) {
    this.repo = { ...openRepository(folder.dir, true), env: folder.sandbox.env };
  }

  get store() {
    return openStore(this.repo);
  }

  change(work: (edit: Edit) => Cells, actor: Actor = {}) {
    return changeTask(this.store, actor, work);
  }

  async batch<Result>(work: (edit: Edit) => Result, actor: Actor = {}) {
    return (await changeTasks(this.store, actor, work)).result;
  }

  add(title: string, fields: Partial<NewTask> = {}) {
    return this.change((edit) => addTask(edit, { title, ...fields }));
  }

  update(name: string, changes: TaskChanges) {
    return this.change((edit) => updateTask(edit, name, changes));
  }

  tasks() {
    return readTasks(this.store, { closed: true });
  }

  async slugs() {
    return (await this.tasks()).map(({ slug }) => slug);
  }

  async show(name: string) {
    return readDetail(await readBacklog(this.store), name);
  }

  async publish(...names: string[]) {
    const plan = await planTaskPublish(this.store, names, {});
    await applyTaskPublish(this.store, plan);
    return plan;
  }

  async sync() {
    const { pushed, tasks } = await sync(this.store, { interactive: false });
    if (pushed instanceof Error) throw pushed;
    return tasks;
  }

  async share(...names: string[]) {
    await this.publish(...names);
    return this.sync();
  }
}

export const planners = (folders: Folder[]) => folders.map((folder) => new Planner(folder));
