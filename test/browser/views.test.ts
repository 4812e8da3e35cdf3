// Every view, on the clone that `demo --serve` shows.
import fs from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Sandbox } from "../support/sandbox.ts";
import { serve, type Viewer } from "../support/viewer.ts";
import { containing, expectAccessible, expectTexts, FIREFOX, openTab, overflowOf } from "./tab.ts";

const sandbox = new Sandbox();
let viewer: Viewer;
beforeAll(async () => {
  viewer = await serve(sandbox.folder("anywhere"), { args: ["demo", "--serve", "--port", "0"] });
});
afterAll(async () => {
  const ending = await viewer.stop();
  const left = fs.readdirSync(sandbox.env.TMPDIR);
  sandbox.remove();
  expect(ending).toMatchObject({ status: 0, stderr: expect.stringContaining("claims held") });
  expect(left).toEqual([".gitconfig"]);
});

const LOADER = encodeURIComponent("loader/fetch_orders.py");
const GUESTS = "Guest checkouts all share customer 0";
const EVENINGS = "Evening orders no longer slip into the next day";
const PAYMENTS = "Keep one row for each payment";
const REFUNDS = "Refunds no longer count as revenue";

test("history groups by release and branch, and marks what is private, stale or untrusted", async () => {
  const { page } = await openTab(viewer.url);
  await expectTexts(page, ".release h2").toEqual(["Unreleased", "v1.0.0"]);
  await expectTexts(page, ".brings").toEqual(["#12 shop-time", "#7", "#6"]);
  await expectTexts(page, ".row.fork h3").toEqual([EVENINGS]);
  await expectTexts(page, ".card.private .note-title").toEqual([`${GUESTS} private`]);
  await expectTexts(page, ".row:has-text('Clean up staging') .note-title").toEqual([`${PAYMENTS} code changed`]);
  await expectTexts(page, ".badge.danger").toContain("untrusted");

  await page.getByLabel("Scope").selectOption("private");
  await expectTexts(page, ".row .subject").toEqual(["Leave guests out of dim_customers"]);
  await page.goto(`${viewer.url}history?path=models/staging&kind=change&since=2d`);
  await page.fill("#search", "evening gateway guest");
  await expect
    .poll(() => new URL(page.url()).search)
    .toBe("?path=models%2Fstaging&kind=change&since=2d&q=evening+gateway+guest");
  await expectTexts(page, ".count").toEqual(containing("2 notes have some"));
});

test("a note tells its whole story, and its commands can be copied", async () => {
  const { page } = await openTab(viewer.url, FIREFOX ? {} : { permissions: ["clipboard-read", "clipboard-write"] });
  await page.getByText(EVENINGS).click();
  await expectTexts(page, ".field").toEqual(
    containing("How wrong About 14%", "Why placed_at is in UTC", "The fix Convert", "Ruled out Subtracting"),
  );
  await expectTexts(page, ".facts > div").toEqual(
    containing(
      "Author ana (",
      "Trust trusted",
      "Placement exact",
      "Freshness unchanged",
      "stg_orders.sql:4",
      "Scope shared",
      "Id ",
    ),
  );
  await expectTexts(page, ".facts .good").toEqual(["Signature verified"]);
  await expect.poll(() => page.title()).toBe(`${EVENINGS} · Logbook`);

  const [{ short_id }] = (await viewer.ask("notes", { scope: "private" })).items;
  await page.goto(`${viewer.url}notes/${short_id}`);
  const commands = [`logbook publish ${short_id} --push`, `logbook note --supersedes ${short_id}`];
  await expectTexts(page, ".command code").toEqual(commands);
  await page.getByRole("button", { name: "Copy" }).first().click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(commands[0]);
});

test("search answers a half-typed word, filters narrow it, and the address and the back button keep both", async () => {
  const { page } = await openTab(viewer.url);
  await page.getByText(GUESTS).waitFor();
  await page.keyboard.press("/");
  await page.keyboard.type("gatew", { delay: 40 });
  await expectTexts(page, ".note h3").toEqual([PAYMENTS]);
  await page.goBack();
  await expectTexts(page, "h1").toEqual(["History"]);
  expect(await page.inputValue("#search")).toBe("");

  await page.getByRole("link", { name: "Notes", exact: true }).click();
  await page.getByLabel("Kind").selectOption("change");
  await expectTexts(page, ".note h3").toEqual([EVENINGS, PAYMENTS, REFUNDS]);
  await page.getByLabel("Freshness").selectOption("stale");
  await page.reload();
  await expectTexts(page, ".note h3").toEqual([PAYMENTS]);
  await page.getByLabel("Author").selectOption(await page.locator("option:text('You')").getAttribute("value"));
  await expectTexts(page, ".empty h2").toEqual(["No note matches"]);
  await page.goBack();
  await page.goBack();
  await expectTexts(page, ".note h3").toEqual([EVENINGS, PAYMENTS, REFUNDS]);
});

test("the tree and the lineage graph show where reasons are, and where they are stale", async () => {
  const { page } = await openTab(`${viewer.url}files`);
  for (const folder of ["models", "staging"]) await page.getByRole("button", { name: `Contents of ${folder}` }).click();
  await expectTexts(page, ".children .children .entry").toEqual([
    "README.md",
    "stg_charges.sql 1",
    "stg_customers.sql",
    "stg_orders.sql 1",
  ]);
  await page.getByText("With stale notes").click();
  await expectTexts(page, ".children .children .entry").toEqual(["stg_charges.sql 1"]);
  await page.getByText("stg_charges.sql").click();
  await expectTexts(page, ".margin .note-title").toEqual([`${PAYMENTS} code changed`]);

  await page.getByRole("link", { name: "Models", exact: true }).click();
  await expectTexts(page, ".band").toEqual(["staging, sources", "marts, staging", "intermediate, marts", "marts"]);
  await page.getByTitle("int_order_totals").click();
  await expectTexts(page, ".model.faded .name").toEqual(expect.arrayContaining(["dim_customers", "fct_revenue"]));
  await expectTexts(page, ".model.lit .name").toEqual(expect.arrayContaining(["shop.orders", "fct_orders"]));
  await expectTexts(page, ".note h3").toEqual(
    expect.arrayContaining(["Money stays in cents until the marts", EVENINGS]),
  );
  await expectTexts(page, ".group").toContain("Upstream: stg_orders");
});

test("the board shows blockers and decisions, the journal a session, and the box a digest", async () => {
  const { page } = await openTab(`${viewer.url}tasks`);
  await expectTexts(page, ".lane > h2").toEqual([
    "Pending 2",
    "In progress 2",
    "Blocked 1",
    "Paused 0",
    "Done 1",
    "Dropped 0",
  ]);
  await expectTexts(page, ".remark").toEqual(
    containing("waits for rates", "Rebuild the last three days", "Finance has to choose"),
  );
  await page.getByText("Make fct_orders incremental").click();
  await expectTexts(page, ".field").toEqual(containing("Late payments arrive within 72 hours"));
  await page.locator(".field a").click();
  await page.getByText("The task that it was decided for").click();
  await expectTexts(page, "h1").toEqual(["Make fct_orders incremental"]);

  await page.goto(`${viewer.url}journal/guests`);
  await expectTexts(page, ".happening > div > h3").toEqual(
    containing(
      "Committed",
      "Tests passed",
      "Edited",
      "Tests failed",
      "for a prompt",
      "at the start",
      "Session started",
    ),
  );
  await expectTexts(page, ".happening:has-text('for a prompt') .note h3").toEqual([EVENINGS]);

  await page.getByRole("link", { name: "Digest" }).click();
  await page.getByLabel("Prompt").fill("Why is fct_revenue low?");
  await expectTexts(page, ".digest").toEqual(containing("Refund rows carry a positive amount"));
  expect(await page.innerText("main")).not.toMatch(/Urgent|Count refunds again/);
  await page.reload();
  await expectTexts(page, ".note h3").toContain(REFUNDS);
  await page.getByLabel("Prompt").fill("Make the footer blue");
  await expectTexts(page, ".empty h2").toEqual(["No note would be added"]);
});

test("a file has each kind of reason beside its lines, which the keyboard lights", async () => {
  const { page } = await openTab(`${viewer.url}files/${LOADER}`);
  await expectTexts(page, ".margin .meta").toEqual([
    expect.stringMatching(/^commit .* line 8$/),
    expect.stringMatching(/^finding .* line 16$/),
    expect.stringMatching(/^finding .* lines 19–21$/),
    expect.stringMatching(/^decision record .* line 29$/),
  ]);
  await expectTexts(page, ".line.outdated, .margin .badge").toEqual(["code changed", "for attempt in range(5):"]);
  for (const key of ["j", "j"]) await page.keyboard.press(key);
  await expectTexts(page, ".line.lit").toEqual(["for attempt in range(5):"]);
  const [card, line] = [await page.locator(":focus").boundingBox(), await page.locator(".lit").boundingBox()];
  expect(card.y).toBeCloseTo(line.y, 0);
  for (const key of ["j", "j", "Enter"]) await page.keyboard.press(key);
  await expectTexts(page, ".facts > div").toContainEqual(expect.stringContaining("0001-no-card-holders.md accepted"));
});

test("use counts the digests by day, and ranks the notes", async () => {
  const { page } = await openTab(viewer.url);
  await page.getByText(GUESTS).waitFor();
  await page.keyboard.press("8");
  await expectTexts(page, ".ranked li:first-child").toEqual(containing(`3× ${REFUNDS}`));
  for (const key of ["j", "Enter"]) await page.keyboard.press(key);
  const [digests] = await page.locator(".totals dd").allInnerTexts();
  const daily = await page.locator("td:nth-child(2):visible").allInnerTexts();
  expect(daily.reduce((total, count) => total + Number(count), 0)).toBe(Number(digests));
});

test("the keyboard alone reaches a note and comes back to its place", async () => {
  const { page } = await openTab(viewer.url);
  await page.getByText(GUESTS).waitFor();
  await page.keyboard.press("2");
  await page.locator(".count").waitFor();
  const titles = await page.locator(".note h3").allInnerTexts();
  for (const key of ["j", "j", "j", "k", "Enter"]) await page.keyboard.press(key);
  await expectTexts(page, "h1").toEqual([titles[1]]);
  await page.goBack();
  await expectTexts(page, ":focus h3").toEqual([titles[1]]);
});

test("it follows the system's theme until another is chosen, and every view is accessible and fits a narrow window", async () => {
  const { page } = await openTab(viewer.url, { colorScheme: "dark", viewport: { width: 340, height: 700 } });
  const isDark = () => page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)) < 128);
  expect(await isDark()).toBe(true);
  await page.getByRole("button", { name: "Switch theme" }).click();
  await page.reload();
  await expect.poll(isDark).toBe(false);

  const [{ id }] = (await viewer.ask("notes", { q: "evening" })).items;
  const views = {
    history: ".note",
    notes: ".note",
    [`notes/${id}`]: ".facts",
    "files?path=models/staging": ".note",
    [`files/${LOADER}`]: ".margin .note",
    "models?model=models/marts/fct_orders.sql": ".story .note",
    use: ".bars",
    tasks: ".task",
    "tasks/incremental": ".facts",
    journal: ".happening",
    "digest?prompt=fct_revenue": ".digest",
  };
  for (const [path, content] of Object.entries(views)) {
    await page.goto(viewer.url + path);
    await page.locator(content).first().waitFor();
    expect([path, await overflowOf(page)]).toEqual([path, 0]);
    await page.setViewportSize({ width: 1280, height: 800 });
    await expectAccessible(page);
    await page.setViewportSize({ width: 340, height: 700 });
  }
});
