// What the demo's clone does not have.
import { expect, test } from "vitest";
import { scratch, solo } from "../support/scratch.ts";
import { containing, expectAccessible, expectTexts, openViewer } from "./tab.ts";

test("with no remote the first step is `init`, and notes from commits are notes", async () => {
  const ana = scratch().anonymous("ana", "-c", "user.name=ana", "-c", "user.email=ana@example.com");
  ana.git("remote", "remove", "origin");
  ana.commit("Start", { "a.py": "a = 1\n" });
  const { page, viewer } = await openViewer(ana, "notes");
  await expectTexts(page, ".first-step code").toEqual(containing("logbook init", "logbook note", "logbook setup"));
  ana.ok("init");
  // Once the page has seen `init`, only the copied commits change.
  await expectTexts(page, ".first-step code").not.toEqual(expect.arrayContaining(containing("logbook init")));
  ana.ok("backfill");
  await expectTexts(page, ".note h3").toEqual(["Start"]);
  await expectTexts(page, ".first-step").toEqual([]);
  const id = ana.note("Mine");
  await page.goto(`${viewer.url}notes/${id}`);
  await expectTexts(page, ".command code").toContain(`logbook publish ${id.slice(12)}`);
});

test("reasons in commit messages are in the history, beside each of their stretches, and no first step denies them", async () => {
  const ana = solo();
  const lines = Array.from({ length: 90 }, (_, at) => `value_${at} = ${at}`);
  ana.commit("Start", { "a.py": `${lines.join("\n")}\n` });
  for (const at of [1, 2, 69]) lines[at] = `    slow_${at} = wait(${"patience, ".repeat(12)})`;
  ana.commit("Wait longer\n\nThe proxy drops chunks, so one second is not enough.", {
    "a.py": `${lines.join("\n")}\n`,
  });
  const { page, viewer } = await openViewer(ana);
  await expectTexts(page, ".first-step h2").toEqual(["This repository has reasons already"]);
  await expectTexts(page, ".told-reason").toEqual(containing("The proxy drops chunks"));
  await expectAccessible(page);
  await page.fill("#search", "proxy");
  await expectTexts(page, ".note h3, .first-step").toEqual(["Wait longer"]);

  await page.goto(`${viewer.url}files/a.py?line=70`);
  await page.locator(".mention").hover();
  await expectTexts(page, ".mention, .line.lit[aria-current]").toEqual(containing("Wait longer", "slow_69"));
  const [mention, line] = [await page.locator(".mention").boundingBox(), await page.locator("#L70").boundingBox()];
  expect(mention.y).toBeCloseTo(line.y, 0);
  await expectAccessible(page);
});

test("a task says when a teammate's edit has won", async () => {
  const [ana, ben] = scratch().team("ana", "ben");
  const publish = (clone) => clone.ok("task", "publish", "plan", "--yes", "--push");
  ana.ok("task", "add", "Plan `this`", "--slug", "plan");
  publish(ana);
  ben.ok("sync");
  ana.ok("task", "edit", "plan", "--body", "Ana's");
  for (const body of ["A draft", "Ben's"]) ben.ok("task", "edit", "plan", "--body", body);
  for (const clone of [ana, ben]) publish(clone);
  ana.ok("sync");
  const { page } = await openViewer(ana, "tasks");
  await page.locator(".task h3 code").click();
  await expectTexts(page, ".notice, .markup").toEqual(containing("edit of the body won over yours", "Ben's"));
});

test("a note that has moved, and a task, show all that the command line does", async () => {
  const ana = solo();
  ana.commit("Start", { "old.py": "first = 1\nsecond = 2\nthird = 3\n" });
  const id = ana.note("Second comes before third", "--topic", "Second", "--paths", "old.py:2");
  ana.git("mv", "old.py", "new.py");
  ana.commit("Rename", { "new.py": "zero = 0\nfirst = 1\nsecond = 2\nthird = 3\n" });
  ana.ok("task", "add", "Plan", "--body", "## Steps\n\n- [x] use `merge`\n\n```\nselect 1\n```", "--source", "Standup");
  ana.ok("task", "block", "plan", "No access");
  const { page, viewer } = await openViewer(ana, `notes/${id}`);
  await expectTexts(page, "h1, .field.summary").toEqual(["Second", "Summary Second comes before third"]);
  await expectTexts(page, ".facts > div").toEqual(expect.arrayContaining(["Files new.py:3", "Written about old.py:2"]));
  await page.getByText("new.py:3").click();
  await expectTexts(page, ".line.noted").toEqual(["second = 2"]);

  await page.goto(`${viewer.url}tasks/plan`);
  await expectTexts(page, ".markup :is(h3, li, code, pre)").toEqual(["Steps", "☑ use merge", "merge", "select 1"]);
  await expectTexts(page, ".notice").toEqual(["Not ready: No access (blocked just now)"]);
  await expectTexts(page, ".facts > div").toContain("Source Standup");
  await expectAccessible(page);
});

test("layers that interleave still run to the right, and the chosen model is in view", async () => {
  const ana = solo();
  const pathOf = (at: number) => `models/${at % 2 ? "marts" : "staging"}/m${at}.sql`;
  const models = Array.from({ length: 12 }, (_, at) => [
    pathOf(at),
    at ? `select {{ ref('m${at - 1}') }}` : "select 1",
  ]);
  ana.commit("Models", { "dbt_project.yml": "name: shop\n", ...Object.fromEntries(models) });
  const { page } = await openViewer(ana, `models?model=${pathOf(11)}`);
  await expectTexts(page, ".model .name").toEqual(models.map((_, at) => `m${at}`));
  const lefts = await page.locator(".model").evaluateAll((boxes) => boxes.map((box) => box.getBoundingClientRect().x));
  expect(lefts.slice(1).every((left, at) => left > lefts[at])).toBe(true);
  expect(lefts.at(-1)).toBeLessThan(1280 - 196);
  ana.write({ [pathOf(11)]: "select {{ ref('m0') }}" });
  await expectTexts(page, ".story .count").toContain("Built from m0");
  await page.getByLabel("Find a model").pressSequentially("M1");
  await page.keyboard.press("Enter");
  await expectTexts(page, ".model[aria-current=true]").toEqual(["m1"]);
  await expect.poll(async () => (await page.locator(".model[aria-current=true]").boundingBox()).x).toBeGreaterThan(200);
});

test("the journal has every event under its date, reaches its end by keyboard, and stays put", async () => {
  const ana = solo();
  const event = (at: number, more = {}) => {
    const timestamp = new Date(Date.UTC(2026, 0, 1, 0, at * 20)).toISOString();
    return JSON.stringify({ id: `e${at}`, timestamp, event_type: "test_run", summary: `Ran: t${at}`, ...more });
  };
  const journal = (name: string, lines: string[]) =>
    ana.write({ [`.git/logbook/journal/${name}.jsonl`]: `${lines.join("\n")}\n` });
  for (let at = 0; at < 20; at++) journal(`short-${at}`, [event(0)]);
  const edit = { event_type: "file_edit", files: ["early.py"] };
  const commit = { event_type: "commit", summary: "1234567 Update README.md", files: ["README.md"] };
  const { page, viewer } = await openViewer(ana);
  journal("long", [...Array.from({ length: 120 }, (_, at) => event(at, at === 1 && edit)), event(120, commit)]);
  await page.goto(`${viewer.url}journal`);
  await expectTexts(page, ".happening p").toContain("1234567 Update README.md");
  const walk = (text: string) =>
    expect
      .poll(async () => {
        for (let step = 0; step < 10; step++) await page.keyboard.press("j");
        return page.locator(":focus").innerText();
      })
      .toMatch(new RegExp(text));
  await walk("t0$");
  await expectTexts(page, ".day").toContainEqual(expect.stringMatching(/January 1, 2026|December 31, 2025/));

  journal("newer", [event(500)]);
  await expectTexts(page, ".sessions a:first-child .path").toContain("newer");
  await expectTexts(page, ".sessions [aria-current=true] .path").toEqual(["long"]);
  await page.keyboard.press("h");
  await expectTexts(page, ":focus .path").toEqual(["long"]);
  const { items } = await viewer.ask("sessions", { page: "1" });
  await walk(`${items.at(-1).session}$`);

  await page.goto(`${viewer.url}journal/long`);
  await page.locator(".sessions a").first().focus();
  const tab = async () => {
    await page.keyboard.press("Tab");
    return page.evaluate(() => document.activeElement.textContent);
  };
  await expect.poll(tab, { interval: 20 }).toMatch(new RegExp(`${items.at(-1).session}$`));
  await expect.poll(tab, { interval: 20 }).toBe("early.py");
});
