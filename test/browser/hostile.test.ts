import { expect, test } from "vitest";
import { entries, recordId, userId } from "../support/sandbox.ts";
import { solo } from "../support/scratch.ts";
import { expectTexts, FIREFOX, MARKUP, openViewer, overflowOf } from "./tab.ts";

const FILE = "models/<img src=x onerror=alert(4)>.sql";

test("markup is only text in every view, whether or not the sanitiser has seen it", async () => {
  const ana = solo();
  const sha = ana.commit(MARKUP, { [FILE]: `select 1 -- \u202e${MARKUP}\n` });
  ana.git("tag", "<marquee>");
  ana.commit(`Reasoned\n\nIt is so because of ${MARKUP}`);
  const own = ana.note(MARKUP, "--commit", sha, "--why", MARKUP, "--paths", FILE);
  ana.ok("task", "add", MARKUP, "--slug", "計画", "--body", MARKUP);
  ana.ok("task", "decide", "計画", MARKUP, "--why", MARKUP);
  ana.hook("PostToolUse", { tool_name: "Edit", tool_input: { file_path: ana.path(FILE) } });
  ana.prompt(`Why is ${FILE} so? ${MARKUP}`);
  const foreign = recordId();
  const record = {
    id: foreign,
    topic: MARKUP,
    display: MARKUP,
    body: { summary: `\u202e${MARKUP}`, why: "W".repeat(1900), fix: `![x](//elsewhere.example/x.png) ${MARKUP}` },
    anchor: { sha, subject: MARKUP, branch: MARKUP, paths: ["\u202e<iframe src=x>.js"] },
  };
  ana.forgeRef(`refs/logbook-remote/origin/log/${userId("mallory@example.com")}/01`, entries(record));

  const { page, viewer } = await openViewer(ana);
  const views = {
    history: MARKUP,
    [`notes?q=${encodeURIComponent(MARKUP)}`]: MARKUP,
    [`notes/${own}`]: MARKUP,
    [`notes/${foreign}`]: "‹img src=x onerror=alert(1)>",
    [`files?path=${encodeURIComponent(FILE)}`]: "‹iframe src=x>.js",
    [`files/${encodeURIComponent(FILE)}`]: `select 1 -- ${MARKUP}`,
    [`models?model=${encodeURIComponent(FILE)}`]: MARKUP,
    use: MARKUP,
    models: "<img src=x onerror=alert(4)>",
    tasks: MARKUP,
    "tasks/計画": MARKUP,
    journal: FILE,
    [`digest?prompt=${encodeURIComponent(`${FILE} ${MARKUP}`)}`]: MARKUP,
  };
  for (const [path, text] of Object.entries(views)) {
    await page.goto(viewer.url + path);
    await expectTexts(page, "main").toEqual([expect.stringContaining(text)]);
    const live = page.locator("main :is(img, script, iframe, marquee, [onerror], a:not([href^='/']))");
    expect([path, await live.count(), await overflowOf(page)]).toEqual([path, 0, 0]);
    expect(await page.innerText("body")).not.toContain("\u202e");
  }
  await page.goto(`${viewer.url}notes/${foreign}`);
  await expectTexts(page, ".eyebrow .badge.danger").toEqual(["untrusted"]);
});

test("were the page to write markup, its policy would stop it", async () => {
  const { page, complaints } = await openViewer(solo());
  await expect(
    page.evaluate((markup) => document.body.insertAdjacentHTML("beforeend", markup), MARKUP),
  ).rejects.toThrow(FIREFOX ? "Sink type mismatch" : "TrustedHTML");
  await expect.poll(() => complaints.length).toBe(1);
  expect(complaints.splice(0)).toEqual([
    expect.stringContaining(FIREFOX ? "require-trusted-types-for" : "TrustedHTML"),
  ]);
});
