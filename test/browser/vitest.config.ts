import { defineConfig } from "vitest/config";

// Apart from `npm test`, because these need a browser.
export default defineConfig({
  test: {
    globalSetup: "test/support/build.ts",
    include: ["test/browser/*.test.ts"],
    fileParallelism: false,
    testTimeout: 180_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
