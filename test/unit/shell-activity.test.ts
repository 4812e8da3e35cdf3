import fc from "fast-check";
import { expect, test } from "vitest";
import { activitiesOf } from "../../src/journal/shell/activity.ts";

function outcomes(command: string, exit: number | undefined = 0, output = "") {
  return activitiesOf({ command, exit, output }, "/repo").flatMap((activity) =>
    activity.kind === "test" ? activity.outcome : [],
  );
}

test.each([
  "npm test",
  "npm run test:unit -- --run",
  "pnpm --filter web test",
  "yarn jest src",
  "npx vitest run",
  "CI=1 timeout 60 ./node_modules/.bin/mocha",
  "node --test",
  "pytest -q tests/",
  "python3 -m pytest",
  "uv run --with x pytest",
  "python manage.py test",
  "go test ./...",
  "cargo +nightly test",
  "dbt test",
  "dbt build --select fct_revenue+",
  "./gradlew :app:test",
  "mvn -q clean verify",
  "bundle exec rspec",
  "dotnet test",
  "make check",
  "cd api && npm test",
  "bash -lc 'pytest -x'",
  String.raw`'C:\tools\pytest.exe' -q`,
])("%s is a test run", (command) => {
  expect([outcomes(command, 0), outcomes(command, 1)]).toEqual([["test_pass"], ["test_fail"]]);
});

test.each([
  "echo npm test",
  "git commit -m 'make npm test pass'",
  "grep -r pytest .",
  "cat test.py",
  "npm install vitest",
  "pip install pytest",
  "pytest --version",
  "pytest --collect-only",
  "dbt run",
  "test -f x",
  "cat > notes.md <<'END'\nnpm test\nEND",
  "ls # npm test",
])("%j is none", (command) => {
  expect(outcomes(command)).toEqual([]);
});

test.each([
  ["pytest", 0, "12 passed, 0 failed", "test_pass"],
  ["pytest", 0, "retried what had 2 failed", "test_pass"],
  ["pytest", 1, "12 passed", "test_fail"],
  ["pytest 2>&1 | tail -5", 0, "2 failed, 10 passed", "test_fail"],
  ["pytest | tail -5", 0, "12 passed, 0 failed", "test_pass"],
  ["pytest | tail -5", 0, "", "test_run"],
  ["pytest || true", 0, "\u001b[31m1 failed\u001b[0m", "test_fail"],
  ["set -o pipefail; pytest | tail", 1, "", "test_fail"],
  ["npm test && npm run lint", 1, "3 passed", "test_pass"],
  ["npm test && npm run lint", 1, "", "test_run"],
  ["npm test &", 0, "", "test_run"],
])("%s exiting %d with %j is %s", (command, exit, output, outcome) => {
  expect(outcomes(command, exit, output)).toEqual([outcome]);
});

test("an outcome that the host does not tell is unknown", () => {
  expect(activitiesOf({ command: "npm test", exit: undefined, output: "3 passed" }, "/repo")).toMatchObject([
    { outcome: "test_run" },
  ]);
});

test("knows commits and reads, and where they happened", () => {
  const command =
    "cd api && sed -n 1,9p a.ts && git --no-pager -C .. -C web commit -qm x; git commit --dry-run; git log";
  expect(activitiesOf({ command, exit: 0, output: "[main 1234abc] Fix it" }, "/repo")).toEqual([
    { kind: "read", folder: "/repo/api", files: ["1,9p", "a.ts"], lines: [{ start: 1, end: 9 }] },
    { kind: "commit", folder: "/repo/web", reported: { oid: "1234abc", subject: "Fix it" } },
  ]);
  expect(activitiesOf({ command: "git commit -m x", exit: 1, output: "nothing to commit" }, "/repo")).toEqual([]);
});

test("whatever is quoted is never a command", () => {
  const piece = fc.constantFrom(
    "npm test",
    "git commit",
    "cat x",
    ";",
    "&&",
    "|",
    "\n",
    " ",
    '"',
    "\\",
    "$(",
    ")",
    "#",
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
      expect(activitiesOf({ command: `echo '${pieces.join("")}'`, exit: 0, output: "" }, "/repo")).toEqual([]);
    }),
    { seed: 5, numRuns: 500 },
  );
});
