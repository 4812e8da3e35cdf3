// Real clones, driven in process, beside a plain record of what each was asked to do.
import fs from "node:fs";
import { expect } from "vitest";
import { filterNotes } from "../../src/index/queries/notes.ts";
import { withReader } from "../../src/notes/read/reader.ts";
import { editNote } from "../../src/notes/write/edit-note.ts";
import { writeNote } from "../../src/notes/write/write-note.ts";
import { applyPublish, planPublish } from "../../src/sharing/publish/publish.ts";
import { compactOwnRef, purgeNote } from "../../src/sharing/purge/purge.ts";
import { purgeTask } from "../../src/sharing/purge/purge-task.ts";
import { idsOnShelf } from "../../src/store/private-log.ts";
import { holds, idsIn, readOwnState } from "../../src/store/refs/own-state.ts";
import { readBacklog } from "../../src/tasks/storage/backlog.ts";
import { readContents } from "../../src/tasks/views/detail.ts";
import { Sandbox } from "./sandbox.ts";
import { Planner } from "./tasks.ts";

interface Clone {
  readonly planner: Planner;
  readonly person: string;
  /** Its private notes' ids. */
  readonly notes: Set<string>;
  /** By task, the words that were typed here. */
  readonly typed: Map<string, string[]>;
}

interface ModelNote {
  readonly person: string;
  readonly text: string;
  state: "private" | "published" | "purged";
}

interface ModelTask {
  readonly person: string;
  readonly title: string;
  readonly tags: string[];
  state: "private" | "published" | "purged";
  wasPurged: boolean;
  /** If two copies of a clone publish and purge it apart, only their agreement is promised. */
  readonly deciders: Set<Clone>;
}

const MOST_CLONES = 4;
const pick = <Item>(items: Iterable<Item>, at: number) => [...items].at(at % [...items].length);

export class TeamModel {
  readonly sandbox = new Sandbox();
  readonly clones: Clone[] = this.sandbox.team("ana", "ben").map((folder, at) => ({
    planner: new Planner(folder),
    person: ["ana", "ben"][at],
    notes: new Set(),
    typed: new Map(),
  }));
  readonly notes = new Map<string, ModelNote>();
  readonly tasks = new Map<string, ModelTask>();
  /** The words that someone agreed to publish. */
  readonly consented = new Set<string>();
  /** The remote's refs after each sync. */
  readonly backups: string[] = [];
  #words = 0;

  #word() {
    return `canary${++this.#words}x`;
  }

  async note({ planner, person, notes }: Clone) {
    const text = this.#word();
    const { note } = await writeNote(planner.store, { summary: text, why: "So" }, { cwd: planner.folder.dir });
    notes.add(note.id);
    this.notes.set(note.id, { person, text, state: "private" });
  }

  async publish(clone: Clone, at: number) {
    if (clone.notes.size === 0) await this.note(clone);
    const { store, folder } = clone.planner;
    const id = pick(clone.notes, -1 - at) ?? "";
    let note = this.notes.get(id) as ModelNote;
    if (holds(readOwnState(store), "tombstones", id)) {
      note = { ...note, text: `${note.text.slice(0, -1)}mx`, state: "private" };
      await editNote(store, id, { summary: note.text, topic: note.text }, { cwd: folder.dir });
    }
    const [newId = id] = await applyPublish(store, await planPublish(store, [id], {}));
    clone.notes.delete(id);
    clone.notes.add(newId);
    this.consented.add(note.text);
    if (this.notes.get(newId)?.state !== "purged") this.notes.set(newId, { ...note, state: "published" });
  }

  async purge({ planner, person }: Clone, at: number) {
    const own = [...(await sharedNotes(planner)).keys()].filter((id) => this.notes.get(id)?.person === person);
    const id = pick(own.sort(), at);
    if (id === undefined) return;
    await purgeNote(planner.store, id);
    (this.notes.get(id) as ModelNote).state = "purged";
  }

  async addTask({ planner, person, typed }: Clone) {
    const title = this.#word();
    const { id } = await planner.add(title);
    typed.set(id, [title]);
    this.tasks.set(id, { person, title, tags: [], state: "private", wasPurged: false, deciders: new Set() });
  }

  async editTask({ planner, typed }: Clone, at: number) {
    const task = pick(await planner.tasks(), at);
    if (!task) return;
    const [tag, body] = [this.#word(), this.#word()];
    const status = ["in_progress", "paused", "done"][this.#words % 3];
    await planner.update(task.id, { addTags: [tag], body, status, priority: 1 + (this.#words % 5) });
    typed.set(task.id, [...(typed.get(task.id) ?? []), tag, body]);
    this.tasks.get(task.id)?.tags.push(tag);
  }

  async publishTask(clone: Clone, at: number) {
    if ((await clone.planner.tasks()).length === 0) await this.addTask(clone);
    const { id = "", scope } = pick(await clone.planner.tasks(), at) ?? {};
    await this.#publishTasks(clone, [id]);
    const task = this.tasks.get(id) as ModelTask;
    if (scope === "shared") return;
    task.state = "published";
    task.deciders.add(clone);
  }

  async #publishTasks({ planner, typed }: Clone, ids: string[]) {
    if (ids.length > 0) await planner.publish(...ids);
    for (const word of ids.flatMap((id) => typed.get(id) ?? [])) this.consented.add(word);
  }

  async purgeTask(clone: Clone, at: number) {
    const shared = (await clone.planner.tasks()).filter(({ scope }) => scope === "shared");
    const { id } =
      pick(
        shared.filter((one) => this.tasks.get(one.id)?.person === clone.person),
        at,
      ) ?? {};
    if (id === undefined) return;
    await purgeTask(clone.planner.store, id);
    Object.assign(this.tasks.get(id) as ModelTask, { state: "purged", wasPurged: true }).deciders.add(clone);
  }

  async sync({ planner }: Clone) {
    await planner.sync();
    this.backups.push(
      this.sandbox.remote.git("for-each-ref", "--format=update %(refname) %(objectname)", "refs/logbook"),
    );
  }

  compact({ planner }: Clone) {
    return compactOwnRef(planner.store);
  }

  copy({ planner, person, notes, typed }: Clone) {
    if (this.clones.length >= MOST_CLONES) return;
    const folder = this.sandbox.folder(`copy${this.clones.length}`);
    fs.cpSync(planner.folder.dir, folder.dir, { recursive: true });
    this.clones.push({ planner: new Planner(folder), person, notes: new Set(notes), typed: new Map(typed) });
  }

  wipeRemote() {
    const { remote } = this.sandbox;
    remote.gitWith(
      { input: `${remote.git("for-each-ref", "--format=delete %(refname)", "refs/logbook")}\n`.trimStart() },
      "update-ref",
      "--stdin",
    );
  }

  rollRemoteBack(_clone: Clone, at: number) {
    this.wipeRemote();
    const backup = pick(this.backups, at);
    if (backup) this.sandbox.remote.gitWith({ input: `${backup}\n` }, "update-ref", "--stdin");
  }

  async #syncAll() {
    for (const clone of [...this.clones, ...this.clones.slice(0, -1)]) await clone.planner.sync();
  }

  /** Everyone syncs, and publishes the text that waits. Then the promises are checked. */
  async settle() {
    await this.#syncAll();
    const newcomer = new Planner(this.sandbox.clone("newcomer"));
    const expected = new Map(
      [...this.notes].flatMap(([id, { state, text }]) => (state === "published" ? [[id, text]] : [])),
    );
    await newcomer.sync();
    const living = new Set((await newcomer.tasks()).map(({ id }) => id));
    expect(await sharedNotes(newcomer), "what a new clone reads").toEqual(expected);
    for (const [id, { state, deciders, title }] of this.tasks)
      if (deciders.size <= 1) expect(living.has(id), `${title} is ${state}`).toBe(state === "published");

    for (const clone of this.clones) {
      const { store } = clone.planner;
      const state = readOwnState(store);
      expect(
        idsIn(state, "entries").filter((id) => !expected.has(id)),
        "purges not followed",
      ).toEqual([]);
      // Another device's later changes to a purged task are not among what the purge named.
      for (const id of new Set([...state.files.tasks.keys()].map((file) => file.split(".")[0])))
        if (!living.has(id) && this.tasks.get(id)?.person === clone.person) await purgeTask(store, id);
      const waiting = (await clone.planner.tasks()).filter(({ unpublished }) => unpublished > 0);
      await this.#publishTasks(
        clone,
        waiting.map(({ id }) => id),
      );
    }
    await this.#syncAll();
    await newcomer.sync();

    const tasks = await sharedTasks(newcomer);
    for (const { id, tags } of tasks) {
      const task = this.tasks.get(id) as ModelTask;
      if (!task.wasPurged) expect(tags, `the tags of ${task.title}`).toEqual(task.tags.toSorted());
    }
    for (const { planner, notes } of this.clones) {
      expect(await sharedNotes(planner), planner.folder.dir).toEqual(expected);
      expect(await sharedTasks(planner), planner.folder.dir).toEqual(tasks);
      expect(new Set(idsOnShelf(planner.store, "private"))).toEqual(notes);
    }
    const wordsIn = (text: string) => [...new Set(text.match(/canary\d+m*x/g))];
    const { remote } = this.sandbox;
    expect(
      wordsIn(remote.allObjects()).filter((word) => !this.consented.has(word)),
      "private text",
    ).toEqual([]);
    const standing = new Set(expected.values());
    const purged = [
      ...[...this.notes.values()].flatMap(({ state, text }) =>
        state === "purged" && !standing.has(text) ? [text] : [],
      ),
      ...[...this.tasks].flatMap(([id, { title }]) => (living.has(id) ? [] : [title])),
    ];
    expect(
      wordsIn(remote.git("log", "--patch", "--all")).filter((word) => purged.includes(word)),
      "purged text",
    ).toEqual([]);
  }
}

function sharedNotes({ store }: Planner) {
  return withReader(store, {}, ({ index }) => {
    const held = filterNotes(index, { scope: "shared" }, 1000);
    return new Map(held.map(({ note }) => [note.id, note.body.summary]));
  });
}

async function sharedTasks({ store }: Planner) {
  const backlog = await readBacklog(store);
  return (await readContents(backlog, backlog.tasks))
    .filter(({ scope }) => scope === "shared")
    .map(({ id, slug, status, priority, body, tags, claim }) => ({
      id,
      slug,
      status,
      priority,
      body,
      tags: tags.toSorted(),
      holder: claim?.user,
    }));
}
