// Which commit messages give a reason, and in which words.
import { expect, test } from "vitest";
import { reasonIn } from "../../src/index/reasons/commit-message.ts";

const ANA = "Ana ana@example.com";

test.each([
  ["a subject", "Add the export command"],
  ["deeds", "Add CSV export\n\nAdds the export command and its tests. Also updates the callers.\n\nCloses #12"],
  ["past deeds", "Export\n\nAdded the command and its tests. Called it from the menu."],
  ["a result", "Move the helper\n\nThe helper now lives in utils.ts. No functional change."],
  ["this commit", "Rename\n\nThis commit renames the fetcher and removes the old file."],
  ["deeds with a clause", "Export\n\nAdding a flag that is off by default. This fixes the docs."],
  ["squashed subjects", "Uploads (#7)\n\n* fix crash when the file is empty\n\n* wip\n\n* tests never pass on CI"],
  ["listed deeds", "Uploads\n\n- fix typo\n- add a test\n- address review comments"],
  ["people", "Fix it\n\nSigned-off-by: Ana <ana@example.com>\nCo-authored-by: Ben <ben@example.com>\nChange-Id: I12"],
  ["a bump", "Bump zod from 3 to 4\n\nBumps [zod](https://example.com) because the old one fails to parse dates."],
  ["a reformat", "Run prettier\n\nThe files were inconsistent, because nobody had the plugin."],
  ["a style commit", "style: wrap long lines\n\nThey would not fit on a screen."],
  ["a pasted log", "Update\n\n```\nError: it failed because of a timeout\n```"],
  ["a checklist", "Add login\n\n## Checklist\n- [x] Tests fail without this change"],
  ["deeds in German", "Export\n\nFügt den Befehl sowie seine Tests hinzu."],
])("%s gives none", (_kind, message) => {
  expect(reasonIn(message, ANA)).toBeUndefined();
});

test.each([
  "This also avoids a copy of each row.",
  "This fixes a crash on empty files.",
  "This check was idle since the rewrite.",
  "Setting it in one place will cover the workers too.",
  "Now the loader reads one folder, but some disks have two.",
  "Return the handle and not its address.",
])("%j only looks like a deed", (why) => {
  expect(reasonIn(`Change the loader\n\n${why}`, ANA)?.fields).toEqual({ why });
});

test("an update bot gives none, and a coding agent may", () => {
  const message = "Pin the driver\n\nWe stay on 8 because 9 drops connections.";
  expect(reasonIn(message, "renovate[bot] bot@renovateapp.com")).toBeUndefined();
  expect(reasonIn(message, "copilot-swe-agent[bot] 1+Copilot@users.noreply.github.com")?.ground).toBe("cause");
});

test.each([
  [
    "Retry twice\n\nAdd a loop. Update the docs.\n\nThe gateway drops the first request after a\ndeploy, so one attempt fails.\n\nSigned-off-by: Ana <ana@example.com>",
    { ground: "cause", fields: { why: "The gateway drops the first request after a deploy, so one attempt fails." } },
  ],
  [
    "Sort keys\r\n\r\nOtherwise the hash differs between runs.\r\n",
    { fields: { why: "Otherwise the hash differs between runs." } },
  ],
  [
    "Rework tickets\n\n- split the cache\n  * a ticket is good for one use",
    { fields: { why: "a ticket is good for one use." } },
  ],
  ["Use 3 retries because the gateway drops two", { ground: "cause", fields: {} }],
  ["Trim whitespace in headers\n\nA proxy pads them, which broke signatures.", { ground: "cause" }],
  ["Повторять запрос\n\nДва раза, потому что шлюз теряет первый.", { ground: "cause" }],
  ["重试两次\n\n因为网关会丢掉第一个请求。", { ground: "cause" }],
  [
    'Revert "Cache the totals"\n\nThis reverts commit 1234567abc.',
    { ground: "revert", fields: { ruled_out: "Cache the totals" } },
  ],
  ['Fix totals\n\nFixes: 1234567abc ("Cache the totals")', { ground: "fix" }],
  ["Fix totals\n\nThey were doubled. Regression from 1234567abc.", { ground: "fix" }],
])("%j gives one", (message, reason) => {
  expect(reasonIn(message, ANA)).toMatchObject(reason);
});

test.each([
  [
    "ours, wrapped and in any case",
    "Why: refunds carry a\npositive amount\nWRONG: 3% too high\nRuled-out: a view\nConstraint: no new tables\nSigned-off-by: Ana <a@example.com>",
    { why: "refunds carry a positive amount. Constraint: no new tables", wrong: "3% too high", ruled_out: "a view" },
  ],
  [
    "in the middle of a squash",
    "* Filter refunds\n\nWhy: they are positive\n\n* Add a test\n\n---------\n\nCo-authored-by: Ben <b@example.com>",
    { why: "they are positive" },
  ],
  [
    "indented by git merge --squash",
    "commit 1234\n\n    Filter\n\n    Why: they are positive",
    { why: "they are positive" },
  ],
  [
    "Lore's",
    "Rejected: a longer TTL | against policy\nConfidence: high\nDirective: keep it broad\nNot-tested: cold starts",
    { why: "Directive: keep it broad", ruled_out: "a longer TTL (against policy)", open: "cold starts" },
  ],
  [
    "CommitLore's",
    "Limit: the vendor allows 5\n  a second\nWarn: do not batch\nBlast: module\nVerified: staging",
    { why: "Limit: the vendor allows 5 a second. Warn: do not batch", evidence: "staging" },
  ],
])("trailers are fields: %s", (_kind, body, fields) => {
  expect(reasonIn(`Fix totals\n\n${body}`, ANA)).toEqual({ ground: "trailers", fields });
});

test("an everyday word before a colon is no trailer in prose", () => {
  expect(reasonIn("Update\n\nAdd the flag.\nLimit: 100", ANA)).toBeUndefined();
});
