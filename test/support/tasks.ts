// Tasks in process, in a sandbox's clones: a step costs no start of Node.

import type { Caller } from "../../src/api/caller.ts";
import { openRepository, type Repository } from "../../src/git/repository.ts";
import { applyTaskPublish, planTaskPublish } from "../../src/sharing/publish/publish-tasks.ts";
import { sync } from "../../src/sharing/sync/sync.ts";
import { openStore } from "../../src/store/store.ts";
import { addTask } from "../../src/tasks/edit/add.ts";
import { type Actor, changeTasks, type Edit } from "../../src/tasks/edit/edit.ts";
import { type TaskChanges, updateTask } from "../../src/tasks/edit/update.ts";
import type { Cells } from "../../src/tasks/model/cells.ts";
import type { NewTask } from "../../src/tasks/model/inputs.ts";
import { readBacklog, requireTask } from "../../src/tasks/storage/backlog.ts";
import { readTasks } from "../../src/tasks/storage/cached-views.ts";
import { readDetail } from "../../src/tasks/views/detail.ts";
import { type Folder, LAUNCHER } from "./sandbox.ts";

export class Planner {
  readonly repo: Repository;

  constructor(readonly folder: Folder) {
    this.repo = { ...openRepository(folder.dir, true), env: folder.sandbox.env };
  }

  get store() {
    return openStore(this.repo);
  }

  get caller(): Caller {
    const place = { cwd: this.folder.dir, isNamed: true, launcher: LAUNCHER, env: this.repo.env };
    return { ...place, agent: undefined, session: undefined, interactive: false, notify() {} };
  }

  async change(work: (edit: Edit) => Cells, actor: Actor = {}) {
    return changeTasks(this.store, actor, (edit) => requireTask(edit, work(edit).id));
  }

  async batch<Result>(work: (edit: Edit) => Result, actor: Actor = {}) {
    return changeTasks(this.store, actor, work);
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
