import axe from "axe-core";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "../support/chromium.ts";
import type { Folder } from "../support/sandbox.ts";
import { served } from "../support/served.ts";

export const MARKUP = `"><img src=x onerror=alert(1)><script>alert(2)</script><a href=javascript:alert(3)>x</a>`;

/** The path of a stock Firefox, to drive in place of Chromium. */
export const { FIREFOX } = process.env;

/** Later versions of Playwright send `emulation.setMediaFeaturesOverride`, which Firefox 157 does not know. */
async function launchFirefox(executablePath: string) {
  // A tab's `colorScheme` does nothing there, so the system is dark for all of them.
  const firefoxUserPrefs = { "layout.css.prefers-color-scheme.content-override": 0 };
  const { firefox } = await import("playwright-for-firefox");
  return (await firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs })) as unknown as Browser;
}

let browser: Browser;
beforeAll(async () => {
  browser = await (FIREFOX ? launchFirefox(FIREFOX) : launchChromium());
});
afterAll(() => browser.close());

/** The test fails if the page logs anything, throws, opens a dialog, or asks another server for anything. */
export async function openTab(url: string, options: BrowserContextOptions = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  const complaints: string[] = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("dialog", (dialog) => complaints.push(`dialog: ${dialog.message()}`));
  page.on("request", (request) => request.url().startsWith(new URL(url).origin) || complaints.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(complaints).toEqual([]);
  });
  await page.goto(url);
  return { page, complaints };
}

export async function openViewer(folder: Folder, path = "") {
  const viewer = await served(folder);
  return { viewer, ...(await openTab(viewer.url + path)) };
}

/** Waits until the texts of what `selector` finds pass the matcher that follows. */
export function expectTexts(page: Page, selector: string) {
  const texts = () => page.locator(selector).allInnerTexts();
  return expect.poll(async () => (await texts()).map((text) => text.replace(/\s+/g, " ").trim()));
}

export function containing(...parts: string[]) {
  return parts.map((part) => expect.stringContaining(part));
}

export function overflowOf(page: Page) {
  return page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
}

/** WCAG 2.2 AA, as far as axe can tell, in both themes. */
export async function expectAccessible(page: Page) {
  await page.evaluate(axe.source);
  for (const theme of ["light", "dark"]) {
    const faults = await page.evaluate(async (chosen) => {
      document.documentElement.dataset.theme = chosen;
      await Promise.allSettled(document.getAnimations().map(({ finished }) => finished));
      const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
      const { violations } = await globalThis.axe.run({ runOnly, preload: false, resultTypes: ["violations"] });
      return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} ${node.target}: ${node.failureSummary}`));
    }, theme);
    expect([page.url(), theme, faults]).toEqual([page.url(), theme, []]);
  }
}
