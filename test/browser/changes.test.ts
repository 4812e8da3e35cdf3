import { expect, test } from "vitest";
import { entries, recordId } from "../support/sandbox.ts";
import { scratch, solo } from "../support/scratch.ts";
import { containing, expectTexts, openViewer } from "./tab.ts";

test("an empty repository explains the first step, and the page follows each change without a reload", async () => {
  const sandbox = scratch();
  const ana = sandbox.anonymous("ana", "-c", "user.name=ana", "-c", "user.email=ana@example.com");
  const { page, viewer, complaints } = await openViewer(ana);
  let loads = 0;
  page.on("load", () => loads++);
  await expectTexts(page, ".first-step code").toEqual(containing("logbook join", "logbook note", "logbook setup"));
  const emptiness = [
    ["4", "No dbt models"],
    ["5", "No tasks yet"],
    ["6", "No sessions yet"],
    ["1", "No commits yet"],
  ];
  for (const [key, title] of emptiness) {
    await page.keyboard.press(key);
    await expectTexts(page, ".empty h2").toEqual([title]);
  }

  ana.ok("join");
  ana.commit("Start", { "a.py": "first = 1\nsecond = 2\n" });
  ana.git("push", "--quiet", "--set-upstream", "origin", "main");
  const id = ana.note("My first note", "--kind", "change");
  await expectTexts(page, ".row .note-title").toEqual(["My first note private"]);
  await expectTexts(page, ".first-step").toEqual([]);
  ana.ok("publish", id, "--yes");
  await expectTexts(page, ".row .note-title").toEqual(["My first note"]);
  ana.write({ "a.py": "first = 10\nsecond = 20\n" });
  await expectTexts(page, ".row .note-title").toEqual(["My first note code changed"]);
  ana.note("Not committed yet", "--kind", "change");
  await expectTexts(page, ".unplaced .note-title").toEqual(["Not committed yet private pending"]);

  sandbox.clone("ben").share("From a teammate");
  ana.ok("sync");
  await expectTexts(page, ".note h3").toContain("From a teammate");

  await page.keyboard.press("5");
  ana.ok("task", "add", "Überprüfe die Größe");
  await expectTexts(page, "[aria-label=Pending] h3").toEqual(["Überprüfe die Größe"]);
  ana.ok("task", "start");
  await expectTexts(page, "[aria-label='In progress'] h3").toEqual(["Überprüfe die Größe"]);

  await page.keyboard.press("6");
  ana.hook("PostToolUse", { tool_name: "Edit", tool_input: { file_path: ana.path("a.py") } });
  await expectTexts(page, ".happening .touched").toEqual(["a.py"]);
  expect(loads).toBe(0);

  expect(complaints).toEqual([]);
  await viewer.stop();
  await expectTexts(page, ".liveness, .notice").toEqual(containing("Stopped", "Run logbook serve again"));
  await page.close();
  for (const complaint of complaints.splice(0)) expect(complaint).toContain("net::ERR_");
});

test("a long list keeps few cards in the page, reaches its end, and is found again by going back", async () => {
  const ana = solo();
  const sha = ana.git("rev-parse", "HEAD");
  const notes = Array.from({ length: 400 }, (_, at) => ({
    id: recordId(Date.now() - at * 60_000),
    topic: `Note ${at}.`,
    anchor: { sha },
  }));
  ana.forgeRef(ana.ownRef, entries(...notes));
  const { page } = await openViewer(ana);
  await page.getByText("397 more notes").click();
  await expectTexts(page, ".count").toEqual(["400 notes"]);

  const seen = new Set<string>();
  const scrollOn = async () => {
    const titles = await page.locator(".note h3").allInnerTexts();
    expect(titles.length).toBeLessThanOrEqual(125);
    for (const title of titles) seen.add(title);
    await page.evaluate(() => scrollBy(0, 700));
    return seen.size;
  };
  while ((await scrollOn()) < 400);
  expect([...seen]).toEqual(notes.map(({ topic }) => topic));

  await page.getByText("Note 399.").click();
  await expectTexts(page, "h1").toEqual(["Note 399."]);
  await page.goBack();
  await expect.poll(async () => (await page.getByText("Note 399.").boundingBox())?.y).toBeLessThan(800);
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight / 2));
  await expectTexts(page, ".note h3").toContain("Note 200.");
});
