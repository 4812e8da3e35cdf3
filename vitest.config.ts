import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** These replace a module, so each needs a worker of its own. The others share workers, and what those have loaded. */
const MOCKING = ["test/unit/{macos,windows}.test.ts"];

/** These play many histories or inject faults. `npm run test:slow` has them, which keeps `npm test` to three minutes. */
const SLOW = [
  "test/cli/faults/*.test.ts",
  "test/**/{demo,random-histories,task-convergence,other-work-property,whole-history}.test.ts",
  "test/cli/*/{placement,stays-in-force,default-branch,other-work,odd-repositories}.test.ts",
];

/** Vitest starts the largest files first. These are small for their time, and would leave a core idle at the end. */
const FIRST = /random-histories|property|convergence|demo|faults|manual/;

class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const rank = ({ moduleId }: TestSpecification) => (FIRST.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).sort((one, other) => rank(one) - rank(other));
  }
}

export default defineConfig(({ mode }) => ({
  test: {
    globalSetup: ["test/support/build.ts", "test/support/quick/temporary-folder.ts"],
    // Some tests wait for a time-out or a background process, and the extra worker uses that time.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: SlowFirst },
    projects: [
      // `npm run test:long` sets the mode.
      { mode, test: { name: "slow", include: SLOW, isolate: false, testTimeout: 120_000 } },
      {
        test: {
          name: "shared",
          include: ["test/{unit,cli}/**/*.test.ts"],
          exclude: [...MOCKING, ...SLOW],
          isolate: false,
          testTimeout: 120_000,
        },
      },
      { test: { name: "isolated", include: MOCKING } },
    ],
  },
}));
