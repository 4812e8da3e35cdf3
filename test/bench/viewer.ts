// Times the viewer in Chromium on many notes, in turn with the same history and 1,000 notes.
import os from "node:os";
import { parseArgs } from "node:util";
import type { Page } from "playwright-core";
import { launchChromium } from "../support/chromium.ts";
import { type Folder, Sandbox } from "../support/sandbox.ts";
import { serve } from "../support/viewer.ts";
import { buildRepository } from "./big-repository.ts";
import { type CorpusNote, DEFAULT_CORPUS, generatedNotes, readJsonLines } from "./corpus.ts";
import { median } from "./timing.ts";

const FEW = 1000;
const SESSIONS = 20;

const { values } = parseArgs({
  options: {
    notes: { type: "string", default: "100000" },
    runs: { type: "string", default: "5" },
    keep: { type: "boolean" },
  },
});
const real = readJsonLines<CorpusNote>(DEFAULT_CORPUS, "notes.jsonl");
const texts = real ?? generatedNotes(3000);

const clones = [FEW, Number(values.notes)].map((count) => {
  const { clone } = buildRepository(new Sandbox(), texts, count);
  clone.ok("reconcile");
  for (const { topic } of texts.slice(0, SESSIONS)) clone.prompt(topic);
  return clone;
});
const browser = await launchChromium();

/** Checks at a steady pace, where a locator would wait longer and longer between its tries. */
function shows(page: Page, selector: string, text = "") {
  const isThere = ([css, words]: string[]) => document.querySelector(css)?.textContent?.includes(words);
  return page.waitForFunction(isThere, [selector, text], { polling: 15, timeout: 600_000 });
}

/** One new server and one new tab, so that nothing but the index is warm. */
async function visit(clone: Folder, run: number) {
  const times = new Map<string, number>();
  const time = async (name: string, ...steps: (() => Promise<unknown>)[]) => {
    const start = performance.now();
    for (const step of steps) await step();
    times.set(name, performance.now() - start);
  };
  const page = await browser.newPage();
  const started = performance.now();
  const viewer = await serve(clone);
  times.set("Address printed", performance.now() - started);
  const view = (key: string, selector: string) => [() => page.keyboard.press(key), () => shows(page, selector)];
  await time(
    "First screen",
    () => page.goto(viewer.url, { waitUntil: "commit" }),
    () => shows(page, ".row .note"),
  );
  await time("Files", ...view("3", ".entry"));
  await time("Notes", ...view("2", ".count + .cards .note"));
  const before = await page.locator(".count").innerText();
  await time(
    "Search",
    () => page.fill("#search", texts[run * 131].topic.split(" ").slice(1, 4).join(" ")),
    () => page.waitForFunction((old) => document.querySelector(".count")?.textContent !== old, before),
  );
  await page.getByRole("link", { name: "History" }).click();
  await shows(page, ".row .note");
  const written = `Written while watching ${run}`;
  clone.note(written, "--paths", clone.git("diff", "--name-only", "HEAD~"));
  await time("A new note appears", () => shows(page, ".row .note", written));
  if (run === 0) await time("The rest placed, once", () => shows(page, ".liveness", "Live"));
  const [path] = (await viewer.ask("notes", { scope: "shared" })).items.flatMap(({ now }) => now.paths);
  const open = (address: string, selector: string) => [
    () => page.goto(address, { waitUntil: "commit" }),
    () => shows(page, selector),
  ];
  await time("A file with its reasons", ...open(`${viewer.url}files/${encodeURIComponent(path)}`, ".margin .note"));
  await time("Use", ...view("8", ".ranked .note"));
  await viewer.stop();
  const review = await serve(clone, { args: ["review", "--port", "0"] });
  await time("The first card of a review", ...open(review.url, ".review-card .choices"));
  await time("A review's stale notes found", () => shows(page, ".review .count", "for you"));
  await time(
    "A step of a review",
    () => page.locator(".review-card [data-key=K]").first().click(),
    () => shows(page, ".finish [role=status]", "Kept private"),
    () => page.waitForFunction((title) => !document.querySelector(`[aria-label="${title}"]`), written, { polling: 15 }),
  );
  await page.close();
  await review.stop();
  return times;
}

const samples: Map<string, number>[][] = [[], []];
for (let run = 0; run < Number(values.runs); run++)
  for (const [at, clone] of clones.entries()) samples[at].push(await visit(clone, run));

console.log(`${values.notes} notes against ${FEW} (${real ? "corpus" : "generated"} texts), 10000 commits, 20 writers`);
console.log(
  `${os.availableParallelism()} cores, load ${os.loadavg()[0].toFixed(1)}, Node ${process.version}, Chromium ${browser.version()}\n`,
);
for (const name of samples[0][0].keys()) {
  const [few, many] = samples.map((runs) => median(runs.flatMap((times) => times.get(name) ?? [])));
  console.log(`${name.padEnd(30)} ${(many / few).toFixed(2)}x  (${many.toFixed(0)} ms against ${few.toFixed(0)})`);
}
await browser.close();
for (const clone of clones) {
  if (values.keep) console.log(`Kept ${clone.dir}`);
  else clone.sandbox.remove();
}
