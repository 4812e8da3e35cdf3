import { expect, test } from "vitest";
import { evidenceIn } from "../../src/tasks/check/commit-evidence.ts";

const NOW = Date.UTC(2026, 0, 10);

function confidence(text: string, messages: string[], authored = NOW) {
  const commits = messages.map((message, at) => {
    const [subject, body = ""] = message.split("\n\n");
    return { oid: String(at), authorEmail: "", authored, subject, body };
  });
  const slug = text.toLowerCase().replaceAll(" ", "-");
  return evidenceIn(commits).signsFor({ text, slug, created: NOW })[0]?.confidence;
}

test.each([
  ["Retry failed chunks", "fix(upload): retry chunks that fail", "high"],
  ["Retry failed chunks", "Tidy the uploader\n\nCloses retry-failed-chunks.", "high"],
  ["Retry failed chunks", "Tidy the uploader\n\nSee retry-failed-chunks.", "medium"],
  ["Retry failed chunks", "Tidy the uploader\n\nThis does not fix retry-failed-chunks.", "low"],
  ["Dark mode", "Tidy the theme\n\nThis will fix dark-mode.", "medium"],
  ["Retry failed chunks", "Retry chunks", "medium"],
  ["Retry failed chunks", "WIP: retry failed chunks", "low"],
  ["Retry failed chunks", "wip(upload): retry failed chunks", "low"],
  ["Retry failed chunks", "Add a test for retrying failed chunks", "medium"],
  ["Start the server on boot", "Start the server on boot", "high"],
  ["Add dark mode", "Remove dark mode", "low"],
  ["Retry failed chunks", "Fix a failed build", undefined],
  ["Fix login", "Fix logout", undefined],
])("%j, after the commit %j", (title, message, expected) => {
  expect(confidence(title, [message])).toBe(expected);
});

test("a commit that was reverted proves nothing, and one older than the task proves less", () => {
  expect(confidence("Retry failed chunks", ['Revert "Retry failed chunks"', "Retry failed chunks"])).toBeUndefined();
  expect(confidence("Retry failed chunks", ["Retry failed chunks"], NOW - 86_400_000)).toBe("medium");
});
