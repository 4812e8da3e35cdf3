import { expect, test } from "vitest";
import { pushesIn } from "../../src/journal/shell/pushes.ts";
import { inWords } from "../../src/sharing/publish/in-words.ts";

test.each([
  ["git push", ["HEAD"]],
  ["git add -A && git commit -m 'git push it' && git push -u origin fix", ["fix"]],
  ["git -c x=y push --force-with-lease -o ci.skip origin +refs/heads/a:b :gone", ["a"]],
  ["gh pr create --title 'Fix' --body \"$(cat <<'EOF'\nWhy\nEOF\n)\"", ["HEAD"]],
  ["glab mr create --fill", ["HEAD"]],
  ["git push --dry-run", []],
  ["git push origin --delete fix", []],
  ["git stash push", []],
  ["echo git push", []],
  ["gh pr view && gh issue create", []],
])("%j pushes %j", (command, branches) => {
  expect(pushesIn(command, "/repo").flatMap((push) => push.branches)).toEqual(branches);
});

test("a preview gives a key that it has no words for, and the clock that tells a time zone", () => {
  const { heading, fields } = inWords(
    JSON.stringify({
      ...{ kind: "finding", provenance: "agent-written", captured_via: "codex", display: "Ana", topic: "Short" },
      ...{ created: "2026-03-01T18:30:00", created_utc: "2026-03-01T13:00:00Z", later_key: ["x"] },
      body: { later_field: "y", summary: "Short and more" },
      anchor: { host: "build-7", old_paths: [] },
    }),
  );
  expect(heading).toBe(
    "finding, agent-written in codex, 2026-03-01 18:30 by its writer's clock (13:00 UTC), under the name Ana",
  );
  expect(fields).toEqual([
    ["Summary", "Short and more"],
    ["Later field", "y"],
    ["Later key", '["x"]'],
    ["Host", "build-7"],
  ]);
});
