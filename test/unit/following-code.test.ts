// In each case the noted lines start with "»". They are looked for with history at hand, and by the note's marks alone.
import { expect, test } from "vitest";
import { NOTHING_WITHHELD } from "../../src/anchors/fingerprints/edits.ts";
import { findSpan } from "../../src/anchors/fingerprints/find-span.ts";
import { watchesOf } from "../../src/anchors/fingerprints/marking.ts";
import { FileRuns } from "../../src/anchors/fingerprints/runs.ts";
import { spansOf } from "../../src/anchors/fingerprints/spans.ts";
import { excerptOf } from "../../src/anchors/follow/excerpt.ts";
import { locate } from "../../src/anchors/follow/locate.ts";
import { codeOf } from "../../src/anchors/tokens/code.ts";
import { asksForAnotherApproach, discardsEdits, signOfPlan } from "../../src/journal/design-turns.ts";

const TOP = "first_of_all = one_thing\nsecond_of_all = two_things\n";
const END = "\nlast_but_one = three_things\nlast_of_all = four_things\n";

function follow(path: string, before: string, after: string) {
  const fileOf = (text: string) => new FileRuns(Buffer.from(TOP + text.replaceAll("»", "") + END));
  const numbers = (text: string) => text.split("\n").flatMap((line, at) => (line.includes("»") ? [at + 3] : []));
  const [old, now, noted] = [fileOf(before), fileOf(after), numbers(before)];
  const range = { path, start: noted[0], end: noted.at(-1) ?? 0 };
  const code = codeOf(now, path);
  const { state, stretches } = locate(
    excerptOf(codeOf(old, path), codeOf(old, path).onLines(range.start, range.end)),
    code,
  );
  const [watch] = watchesOf([{ path, file: old }], { paths: [path], globs: [], lines: [range] }, NOTHING_WITHHELD);
  const line = stretches[0] && code.linesOf(stretches[0]).start;
  return {
    state,
    byMarks: findSpan(spansOf(watch)[0], now, path).state,
    isInPlace: line === (numbers(after)[0] ?? line),
  };
}

test.each([
  ["a.ts", "»const a = f('x', b)", '»const a = f(\n  "x",\n  b,\n);'],
  ["a.ts", "»say('it\\'s', x => x + 1)", '»say("it\'s", (x) => x + 1);'],
  ["a.js", `»return a && b || \`x \${y+1}\``, `»return (\n  (a && b) ||\n  \`x \${y + 1}\`\n);`],
  ["a.js", "»const ok = /['\"] +/.test(s) / 2", "»const ok =\n  /['\"] +/.test(s) / 2;"],
  ["a.tsx", "»const a = b && <p id='c'>Don't go</p>", '»const a = b && (\n  <p id="c">\n    Don\'t go\n  </p>\n);'],
  ["a.ts", "»type A = B | C", "»type A =\n  | B\n  | C;"],
  ["a.ts", "»// one two\n»// three", "»// one\n// two three"],
  ["a.py", "if a:\n»    x = f'{b[\"k\"]}' + r'\\d'", 'if a:\n»\tx = (\n\t\tf"{b[\'k\']}"\n\t\t+ r"\\d"\n\t)'],
  ["a.py", "»from a import b, c", "»from a import (\n    b,\n    c,\n)"],
  ["a.py", "»if a and \\\n»   b:\n    go()", "»if (\n    a\n    and b\n):\n    go()"],
  ["a.py", "»say('one '\n»    'two')", '»say("one two")'],
  ["a.py", 'def f():\n»    """One.\n\n»    Two.\n»    """', 'def f():\n»  """One.\n\n  Two.\n  """'],
  [
    "a.sql",
    "»SELECT a -- first\n»  , b\n»FROM {{ref('t')}} WHERE c=1",
    '»select\n  a,  -- first\n  b\nfrom {{ ref("t") }}\nwhere c = 1;',
  ],
  ["a.go", "»x := T{A: 1, B: 'b'}", "»x := T{\n\tA: 1,\n\tB: 'b',\n}"],
  ["a.c", "if (a) {\n»  go(1,2);\n}", "if(a)\n{\n»\tgo( 1,\r\n 2 );\n}"],
  ["a.rs", "»fn f<'a>(x: &'a T) {}", "»fn f<'a>(\n    x: &'a T,\n) {}"],
  ["a.yml", "jobs:\n- name: 'a'\n»  run: 'b'", 'jobs:\n    - name: "a"\n»      run: "b"'],
  ["a.rb", "if a\n»  puts 'x'\nend", 'if a\n»    puts "x"\nend'],
  // Its neighbours, or the condition above it, are others.
  ["a.py", "above = 1\n»limit = 3\nbelow = 2", "over = f(7)\n»limit = 3\nunder = g(8)"],
  ["a.ts", "if (a) {\n»  retry(3)\n}", "if (a && b) {\n»  retry(3)\n}"],
  ["a.ts", "f({\n»  limit: 3\n})", "f({\n»  limit: 3,\n  wait: 1\n})"],
  [
    "a.py",
    "def f():\n»    return cost(3)\ndef g():\n    return cost(3)",
    "def f():\n»    return cost(3)\ndef g():\n    return cost(4)",
  ],
])("no change in %s: %j", (path, before, after) => {
  expect(follow(path, before, after)).toEqual({ state: "intact", byMarks: "intact", isInPlace: true });
});

test.each([
  ["a.ts", "»say('a b')", "»say('a  b')"],
  ["a.sql", "»where a = 'paid'", "»where a = 'PAID'"],
  ["a.sql", '»where a = "paid"', "»where a = 'paid'"],
  ["a.sql", "»from {{ ref(name) }}", "»from {{ ref(NAME) }}"],
  ["a.sh", '»echo "$a"', "»echo '$a'"],
  ["a.sh", "»rm -r /tmp/a", "»rm -r / tmp/a"],
  ["a.py", "»say(f'{a}')", "»say('{a}')"],
  ["a.py", "»a = (b,)", "»a = (b)"],
  ["a.py", "»a = (b or c) and d", "»a = b or c and d"],
  ["a.ts", "»a = (b + c) * d", "»a = b + c * d"],
  ["a.js", "»return a + b", "»return\na + b"],
  ["a.js", "»if (a) go()", "»if (a); go()"],
  ["a.py", "»limit = 3", "»limit = 3 * n"],
  ["a.ts", "»retry(3)", "»if (a) retry(3)"],
  ["a.py", "»retry(3)", "»# retry(3)"],
  ["a.ts", "»retry(3)", "/*\n»retry(3)\n*/"],
  ["a.py", "if a:\n    log()\n»    retry(3)", "if a:\n    log()\n»retry(3)"],
  ["a.py", "if a:\n    log()\n»retry(3)", "if a:\n    log()\n»    retry(3)"],
  ["a.ts", "if (a) {\n  log()\n»  retry(3)\n}", "if (a) {\n  log()\n}\n»  retry(3)"],
  ["a.ts", "»retry(3)", "if (a) {\n»retry(3)\n}"],
  ["a.c", "»retry(3);", "if (a)\n»retry(3);"],
  ["a.c", "»retry(3);", "#if 0\n»retry(3);\n#endif"],
  ["a.go", "if a {\n\tlog()\n»\tretry(3)\n}", "if a {\n\tlog()\n}\n»retry(3)"],
  ["a.rb", "if a\n  log\n»  retry_it(3)\nend", "if a\n  log\nend\n»  retry_it(3)"],
  ["a.sh", "if a; then\n  log\n»  retry it 3\nfi", "if a; then\n  log\nfi\n»  retry it 3"],
  ["a.sql", "{% if a %}\nwhere b\n»and c = 3\n{% endif %}", "{% if a %}\nwhere b\n{% endif %}\n»and c = 3"],
  ["a.yml", "prod:\n  a: 1\n»  replicas: 3", "prod:\n  a: 1\n»replicas: 3"],
  [
    "a.py",
    "def f():\n    log()\n»    return cost(3)\ndef g():\n    log()\n    return cost(3)",
    "def f():\n    log()\n»    return cost(4)\ndef g():\n    log()\n    return cost(3)",
  ],
])("a change in %s: %j to %j", (path, before, after) => {
  expect(follow(path, before, after)).toEqual({ state: "changed", byMarks: "changed", isInPlace: true });
});

test.each([
  ["a.ts", "if (a) {\n  log()\n»  retry(3)\n}", "if (a) {\n  log()\n} else {\n»  retry(3)\n}"],
  ["a.py", "if a:\n    log()\n»    retry(3)", "if a:\n    log()\nif b:\n»    retry(3)"],
  ["a.py", "def f():\n    log()\n»    retry(3)", "def f():\n    log()\n»retry(3)"],
  [
    "a.c",
    "switch (a) {\ncase 1:\n  log();\n»  retry(3);\n}",
    "switch (a) {\ncase 1:\n  log();\n  break;\ncase 2:\n»  retry(3);\n}",
  ],
  ["a.ts", "»rows = read(all)", "»rows = read(all)\n  .slice(1)"],
  ["a.sql", "where (a\n»or b = 3\n)", "where (a)\n»or b = 3"],
  ["a.html", "<form>\n<b>x</b>\n»<input name='a'>\n</form>", "<form>\n<b>x</b>\n</form>\n»<input name='a'>"],
])("a change that only history shows, in %s: %j to %j", (path, before, after) => {
  expect(follow(path, before, after)).toMatchObject({ state: "changed", isInPlace: true });
});

test("whole new statements amid many noted lines change none of them, and amid a few they do", () => {
  const lines = (count: number, inserted = "") =>
    Array.from({ length: count }, (_, at) => `${at === 2 ? inserted : ""}»step_${at}(${at});`).join("\n");
  const stateAfter = (count: number, inserted: string) => follow("a.c", lines(count), lines(count, inserted)).state;
  expect(["log();\n", "if (a) {\n  log();\n}\n"].map((text) => stateAfter(8, text))).toEqual(["intact", "intact"]);
  expect([stateAfter(4, "log();\n"), stateAfter(8, "if (a)\n"), stateAfter(8, "if (a) {\n")]).toEqual([
    "changed",
    "changed",
    "changed",
  ]);
});

test("no file is too odd to read", () => {
  for (const path of ["a.ts", "a.py", "a.sql", "a.rb", "a.html", "a.yml", "a.c"])
    for (const piece of ["`${", "(", ")", "'", '"""', "/*", "/[", "{%", "\\", "- ", "<a/>", "end ", "// a\n,"]) {
      const code = codeOf(new FileRuns(Buffer.from(`${piece.repeat(500)}\nword\n`.repeat(4))), path);
      expect(locate(excerptOf(code, code.trimmed(code.whole)), code).state, `${path} ${piece}`).toBe("intact");
    }
});

test("the signs of a design question", () => {
  const plans = [
    "Option A: a queue\nOption B: cron",
    "## Alternatives considered\nCron",
    "1. Add an option to the CLI\n2. Parse options",
  ];
  expect(plans.map(signOfPlan)).toEqual(["options", "options", "plan"]);
  expect(["Try a different approach", "Use const instead"].map(asksForAnotherApproach)).toEqual([true, false]);
  const commands = ["git checkout -- a.ts", "git restore .", "git restore --staged a.ts", "git checkout main"];
  expect(commands.map(discardsEdits)).toEqual([true, true, false, false]);
});
