import { defineConfig } from "vitest/config";

// Apart from `npm test`, because these need the npm registry.
export default defineConfig({
  test: {
    globalSetup: ["test/support/build.ts", "test/install/installers.ts"],
    include: ["test/install/*.test.ts"],
    // They spend much of their time waiting for the registry.
    maxWorkers: 2,
    testTimeout: 600_000,
  },
});
