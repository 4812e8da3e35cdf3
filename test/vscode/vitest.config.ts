import { defineConfig } from "vitest/config";

// Apart from the other clients, because it needs a browser and a large download.
export default defineConfig({
  test: {
    globalSetup: ["test/support/build.ts", "test/vscode/install.ts"],
    include: ["test/vscode/*.test.ts"],
    testTimeout: 300_000,
  },
});
