import { expect, test } from "vitest";
import { entries, recordId, userId } from "../support/sandbox.ts";
import { solo } from "../support/scratch.ts";
import { served } from "../support/served.ts";
import { containing, expectAccessible, expectTexts, MARKUP, openTab, overflowOf } from "./tab.ts";

test("a whole review by keyboard: publish, edit, keep private, delete, confirm, move and retire", async () => {
  const ana = solo();
  const code = (value: number) => ["holds", "moves", "ends"].map((name) => [`${name}.py`, `${name} = ${value}\n`]);
  ana.commit("Start", Object.fromEntries(code(1)));
  const stale = ["holds", "moves", "ends"].map((name) => ana.share(`It ${name}`, "--paths", `${name}.py:1`));
  ana.ok("task", "add", "Shared task", "--slug", "shared");
  ana.ok("task", "publish", "shared", "--yes", "--push");
  ana.ok("task", "edit", "shared", "--body", "New text");
  ana.commit("Change", { ...Object.fromEntries(code(2)), "new.py": `# ${MARKUP}\n` });
  ana.note(MARKUP, "--kind", "change", "--paths", "new.py", "--why", "On postgres://ana:hunter2secret@warehouse/dw");
  for (const summary of ["To edit", "To keep", "To delete"]) ana.note(summary, "--paths", "new.py");
  const viewer = await served(ana, { args: ["review", "--port", "0"] });
  const { page, complaints } = await openTab(viewer.url);
  const card = (title: string) => page.locator(".review-card", { has: page.locator("header", { hasText: title }) });
  const press = async (title: string, key: string) => {
    await card(title).locator(`[data-key=${key}]`).waitFor();
    await card(title).focus();
    await page.keyboard.press(key);
  };
  const submit = async (text: string) => {
    await page.locator("textarea:focus").fill(text);
    await page.keyboard.press("Control+Enter");
  };
  const said = (words: string) => expectTexts(page, ".finish [role=status]").toEqual(containing(words));

  await expectTexts(page, ".count").toEqual(["8 things wait for you"]);
  await expectTexts(page, ".review-card:first-of-type :is(mark, .added)").toEqual(containing("[REDACTED:", MARKUP));
  await expectTexts(page, "[aria-label='It holds'] .line").toEqual(containing("holds = 1", "holds = 2"));
  expect(await page.locator("main :is(img, script, [onerror])").count()).toBe(0);
  for (const key of ["j", "p"]) await page.keyboard.press(key);
  await expectTexts(page, ".finish strong").toEqual(["1 to publish"]);

  await press("To edit", "e");
  await submit("Edited here");
  await said("Saved");
  await press("Edited here", "p");
  await press("To keep", "K");
  await said("Kept private: To keep");
  await press("To delete", "d");
  await press("Shared task", "e");
  await submit((await page.locator("textarea:focus").inputValue()).replace("New text", "Newer text"));
  await expectTexts(page, "[aria-label='Shared task'] dd").toContain("Newer text");
  await press("Shared task", "p");

  await press("It holds", "c");
  await expectTexts(page, ".review-card:focus header").toEqual(containing("That note: It holds"));
  await press("That note: It holds", "p");
  await press("It moves", "m");
  await submit("../outside.py");
  await expectTexts(page, ".review-card .notice").toEqual(containing("outside"));
  for (const complaint of complaints.splice(0)) expect(complaint).toContain("400");
  await expectAccessible(page);
  await page.locator("textarea").focus();
  await submit("new.py:1");
  await press("That note: It moves", "p");
  await press("It ends", "r");
  await submit("The limit is gone");
  await press("That note: It ends", "p");
  await expectTexts(page, ".finish strong").toEqual(["6 to publish, 1 to delete"]);

  const [{ id }] = ana.json("query", "Edited here");
  ana.ok("edit", id, "--fix", "Slipped in later");
  await page.getByText("Slipped in later").first().waitFor();
  await page.setViewportSize({ width: 340, height: 700 });
  expect(await overflowOf(page)).toBe(0);
  await page.keyboard.press("f");
  await expectTexts(page, "dialog h2").toEqual(["Publish these 6 and push, and delete 1 note for good?"]);
  await expectTexts(page, "dialog .rows").toEqual(containing("Slipped in later"));
  await expectAccessible(page);
  expect(ana.summaries("--scope", "private")).toHaveLength(4);
  await page.getByRole("button", { name: "Yes" }).press("Enter");
  await said("Published 6, and pushed. Deleted 1 note.");
  await expectTexts(page, ".empty h2").toEqual(["Nothing waits for you"]);

  expect(ana.json("review")).toMatchObject({ items: [], unpushed: false });
  expect(ana.summaries("--scope", "private")).toEqual(["To keep"]);
  expect(stale.map((id) => ana.json("show", id))).toMatchObject([
    { confirmed: { scope: "shared" } },
    { moved: { scope: "shared" }, paths: ["new.py"] },
    { retired: { scope: "shared", why: "The limit is gone" } },
  ]);
});

test("old stale notes are found behind thousands of a teammate's, and every page is the terminal's queue", async () => {
  const ana = solo();
  const sha = ana.commit("Start", { "a.py": "first = 1\n" });
  ana.commit("Drop it", { "a.py": null });
  const notes = (count: number, before: number, paths: string[]) =>
    Array.from({ length: count }, (_, at) => ({
      ...{ id: recordId(Date.now() - before - at * 1000), topic: `Note ${at}` },
      anchor: { sha, paths },
    }));
  ana.forgeRef(ana.ownRef, entries(...notes(12, 86_400_000, ["a.py"])));
  const theirs = [...notes(2100, 0, []), ...notes(1, 0, ["a.py"])];
  ana.forgeRef(`refs/logbook-remote/origin/log/${userId("ben@example.com")}/01`, entries(...theirs));
  const viewer = await served(ana, { args: ["review", "--port", "0"] });
  expect(await viewer.ask("queue")).toMatchObject({ total: 0, isLooking: true });

  const { page } = await openTab(viewer.url);
  await expectTexts(page, ".count").toEqual(["12 things wait for you"]);
  const pages = [await viewer.ask("queue"), await viewer.ask("queue", { page: "1" })];
  expect(pages.flatMap(({ items }) => items)).toEqual(ana.json("review").items);
  await expectTexts(page, ".liveness").toEqual(["Live"]);
  expect((await viewer.ask("notes", { freshness: "stale" })).total).toBe(13);
});
