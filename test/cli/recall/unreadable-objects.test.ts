import fs from "node:fs";
import { expect, test } from "vitest";
import { solo } from "../../support/scratch.ts";

const lines = (word: string) => Array.from({ length: 30 }, (_, at) => `const ${word}${at} = ${at};\n`).join("");

test("a search goes on past objects that are missing or damaged", () => {
  const ana = solo();
  const why = (text: string) => `${text}\n\nBecause the proxy refuses large uploads, they would otherwise fail.`;
  const first = ana.commit(why("Add the uploader"), { "a.ts": lines("a"), "b.ts": lines("b"), "old/c.ts": "c\n" });
  const second = ana.commit(why("Move the uploader"), { "a.ts": null, "up.ts": `${lines("a")}// more\n` });
  ana.commit(why("Shorten the chunks"), { "b.ts": lines("chunk"), old: null, "up.ts": lines("a") });
  const pathOf = (name: string) => `.git/objects/${ana.git("rev-parse", name).replace(/^../, "$&/")}`;
  const [blob, damaged, tree] = [`${second}:up.ts`, `${first}:b.ts`, `${first}:old`].map(pathOf);
  for (const path of [blob, damaged, tree]) fs.rmSync(ana.path(path));
  ana.write({ [damaged]: "not an object" });
  ana.note("Chunks are small", "--paths", "b.ts");

  const found = ana.ok("query", "uploader");
  expect(found).toContain("Add the uploader");
  expect(found).toContain("Move the uploader");
  expect(ana.ok("query", "chunks")).toContain("Chunks are small");
  expect(ana.ok("why", "b.ts:3")).toContain("Chunks are small");
  expect(ana.run(["why", "up.ts"]).stderr).not.toContain("failed");
});
