// Stand-ins for Windows and macOS, which last until the test ends.
import fs from "node:fs";
import { onTestFinished, vi } from "vitest";

export function pretendPlatform(value: NodeJS.Platform) {
  const real = process.platform;
  Object.defineProperty(process, "platform", { value });
  onTestFinished(() => {
    Object.defineProperty(process, "platform", { value: real });
    vi.restoreAllMocks();
  });
}

export function failure(code: string) {
  return (): never => {
    throw Object.assign(new Error(code), { code });
  };
}

/** Only these files and their folders exist, under any letter case or form of accent. */
export function pretendFiles(files: string[]) {
  const folded = (path: unknown) => String(path).normalize("NFC").toLowerCase();
  const folders = files.flatMap((file) => [...file.matchAll(/[\\/]/g)].map(({ index }) => file.slice(0, index)));
  const real = new Map([...files, ...folders].map((path) => [folded(path), path]));
  const find = (path: unknown) => real.get(folded(path)) ?? failure("ENOENT")();
  vi.spyOn(fs.realpathSync, "native").mockImplementation(find);
  vi.spyOn(fs, "lstatSync").mockImplementation((path) => ({ name: find(path) }));
  vi.spyOn(fs, "existsSync").mockImplementation((path) => real.has(folded(path)));
}
