import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/{unit,cli}/**/*.test.ts"],
    globalSetup: "test/support/build.ts",
    // The tests wait on child processes, so no core has to be left free for the runner.
    maxWorkers: "100%",
    testTimeout: 120_000,
  },
});
