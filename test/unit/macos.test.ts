// macOS's inputs, on a pretended file system that ignores letter case and the form of accents.
import { expect, test, vi } from "vitest";
import { toRepoPath } from "../../src/notes/typed-paths.ts";
import { pretendFiles, pretendPlatform } from "../support/other-systems.ts";

vi.mock("node:path", async (original) => (await original()).posix);

const root = "/Users/ana/Shop";

test.each([
  ["SRC/billing.ts", "src/Billing.ts"],
  ["/users/ana/shop/src/billing.ts", "src/Billing.ts"],
  ["src/größe.sql", "src/größe.sql"],
  ["src/größe.sql".normalize("NFD"), "src/größe.sql"],
  ["src/NotYet.ts", "src/NotYet.ts"],
  ["/c/Users/ana/Shop/src/Billing.ts", undefined],
  [".GIT/config", undefined],
])("%s is stored as %s", (typed, stored) => {
  pretendPlatform("darwin");
  pretendFiles([`${root}/src/Billing.ts`, `${root}/src/größe.sql`.normalize("NFD")]);
  expect(toRepoPath({ root }, root, typed)).toBe(stored);
});
