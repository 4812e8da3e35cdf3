import { onTestFinished } from "vitest";
import type { Folder } from "./sandbox.ts";
import { serve } from "./viewer.ts";

/** A viewer that is stopped when the test ends. */
export async function served(folder: Folder, options = {}) {
  const viewer = await serve(folder, options);
  onTestFinished(async () => void (await viewer.stop()));
  return viewer;
}
