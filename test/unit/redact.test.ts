import fc from "fast-check";
import { expect, test } from "vitest";
import { redactText } from "../../src/sharing/publish/redact.ts";
import { tableIn } from "../../src/sharing/publish/tables.ts";
import { HOSTILE_UNITS } from "../support/hostile.ts";
import { HARMLESS, secretSamples } from "../support/secret-samples.ts";
import { connectionString } from "../support/tokens.ts";

const redact = async (text: string) => (await redactText(text, [])).text;

test("every sample secret is masked", async () => {
  const missed: string[] = [];
  for (const { text, secret } of [1, 2].flatMap(secretSamples)) {
    const redacted = await redact(text);
    if (redacted.includes(secret) || !redacted.includes("[REDACTED:")) missed.push(redacted);
  }
  expect(missed).toEqual([]);
});

test.each(["xoxb", "xapp", "glpat"])("a %s token is masked even if it looks like a slug", async (prefix) => {
  expect(await redact(`Use ${prefix}-qwkd-zmvnrt-plxoeu-hgtbsa now`)).toMatch(/^Use \[REDACTED:[a-z-]+\] now$/);
});

test.each(HARMLESS)("stays: %s", async (text) => {
  expect(await redact(text)).toBe(text);
});

test.each([
  [connectionString("p@ss/w0rd"), "postgres://app:[REDACTED:password]@db.internal:5432/prod"],
  ["Mail ana@example.com about /home/ana/dw", "Mail [REDACTED:email] about /home/[REDACTED:user]/dw"],
  ["DB_PASSWORD=hunter and more", "DB_PASSWORD=[REDACTED:secret] and more"],
  ['{"password": "two words", "port": 1}', '{"password": "[REDACTED:secret]", "port": 1}'],
  ["db:\n  password: correct horse battery", "db:\n  password: [REDACTED:secret]"],
  ["password=[REDACTED:secret]tail9", "password=[REDACTED:secret]"],
])("only the secret goes: %s", async (text, expected) => {
  expect(await redact(text)).toBe(expected);
});

test("among any other text a secret is still masked, and masking again changes nothing", async () => {
  const noise = fc.array(
    fc.oneof(fc.constantFrom(...HOSTILE_UNITS, ...HARMLESS), fc.string({ unit: "binary", maxLength: 8 })),
    { maxLength: 8 },
  );
  await fc.assert(
    fc.asyncProperty(noise, fc.constantFrom(...secretSamples(3)), noise, async (before, { text, secret }, after) => {
      const once = await redact([before.join(""), text, after.join("")].join("\n\n"));
      expect(once).not.toContain(secret);
      expect(await redact(once)).toBe(once);
    }),
    { seed: 4, numRuns: 500 },
  );
});

test.each([
  "| id | name |\n|----|------|\n| 1 | Ana |",
  "id | name\n--- | ---\n1 | Ana",
  "Rows:\n| 1 | Ana Lima | 4.50 |\n| 2 | Ben | 3 |",
  " id | name\n----+------\n  1 | Ana\n(1 row)",
  " email\n-------\n x\n(1 row)",
  "-[ RECORD 1 ]--\nid | 1",
  "id,name,total\n1,Ana Lima,4.50",
  'id,name\r\n1,"Lima, Ana"\r\n2,Ben',
  "id, name, total\n1, Ana, 4.50\n2, Ben, 3",
  "name,city,plan\nAna,Lisbon,gold\nBen,Leeds,free",
  "id,name,phone\n1,Ann Lee,(555) 123-4567\n2,Bo Wu,(555) 222-1111",
  "id,company\n1,Acme Inc.\n2,Beta Ltd.",
  "id;name;total\n1;Ana;4,50",
  "id\tname\ttotal\n1\tAna\t4",
])("is a table: %j", (text) => {
  expect(tableIn(text)).toBeDefined();
});

test.each([
  "cat a | grep b | wc -l\ncat c | grep d | wc -l",
  "We tried 1, 2, and 3 retries, in turn.\nThen 4, 5, and 6 more, in vain.",
  "- red, green, 3\n- cyan, pink, 4\n- grey, teal, 5",
  "Steps\nbuild, test\nlint, ship\ntag, push",
  "Title\n-----\nText | more",
  "select\n  id,\n  name,\n  total2,\n  day\nfrom t",
  "select a, b, 1\nfrom t",
  "f(a,b,1);\ng(c,d,2);",
])("is no table: %j", (text) => {
  expect(tableIn(text)).toBeUndefined();
});
