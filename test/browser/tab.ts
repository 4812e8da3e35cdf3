import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "../support/chromium.ts";
import type { Folder } from "../support/sandbox.ts";
import { serve } from "../support/viewer.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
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
  const viewer = await serve(folder);
  onTestFinished(async () => void (await viewer.stop()));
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
