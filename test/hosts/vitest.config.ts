import { defineConfig } from "vitest/config";

// Apart from `npm test`, because these need the real clients from the npm registry.
export default defineConfig({
  test: {
    globalSetup: ["test/support/build.ts", "test/hosts/install-clients.ts"],
    include: ["test/hosts/*.test.ts"],
    testTimeout: 300_000,
  },
});
