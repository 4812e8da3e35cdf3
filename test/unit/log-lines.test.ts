import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { appendLines, readLines, withTemporaryFolder } from "../../src/platform/files.ts";

test("a line cut short at any byte is never read, before or after the next is added", () => {
  const line = Buffer.from("push -> origin https://example.com/zoë/notes.git");
  withTemporaryFolder((folder) => {
    const path = join(folder, "audit.log");
    for (let length = 0; length <= line.length; length++) {
      fs.writeFileSync(path, Buffer.concat([Buffer.from("first\r\n\n"), line.subarray(0, length)]));
      expect(readLines(path)).toEqual(["first"]);
      appendLines(path, ["next", "last"]);
      expect(readLines(path)).toEqual(["first", "next", "last"]);
    }
  });
});
