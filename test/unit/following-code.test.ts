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
  ["a.sh", "»if a; then b; fi", "»if a\nthen\n  b # \nfi"],
  ["a.sh", "»curl -s x | grep 'y'", '»curl -s \\\n  x |\n  grep "y"'],
  ["a.sh", "case a in\n»b) go it ;;\nesac", "case a in\n»b)\n  go it\n  ;;\nesac"],
  ["a.rb", "a = <<~X\n»  one  two\nX", "a = <<~X\r\n»    one  two\r\nX"],
  ["a.yml", "a:\n  run: |\n    if b:\n»      c 'd'", "a:\n    run: |\n        if b:\n»          c 'd'"],
  ["a.yml", "»a: >\n»  one two\n»  three", "»a: >\n    one\n    two three"],
  ["a.yml", "»a: [b c,'d', {e: f}]", '»a:\n  [\n    b c,\n    "d",\n    { e: f },\n  ]'],
  ["a.md", "»- one `a`\n»  two\n»  - three", "»- one\n  `a` two\n    - three"],
  ["a.css", "»a:hover>b{color:red}", "»a:hover > b {\n  color: red;\n}"],
  ["a.c", "»#define A(x) f(x, 1)", "»#define A(x) \\\n  f(x,1)"],
  ["a.toml", "[a]\n»b=['c']", '[a]\n»  b = [\n    "c",\n  ]'],
  ["a.tsx", "f(<A>\n»<B c={d < 1} />\n</A>)", "f(\n  <A e>\n»    <B\n      c={d < 1}\n    />\n  </A>,\n);"],
  ["a.py", "»a = f'{b+1:>3}'", '»a = f"{b + 1:>3}"'],
  ["a.yml", "»a: b 'c' && d\n»e: \"f g\"", "»a:\n  b\n  'c' && d\ne:\n  'f\n  g'"],
  ["a.md", "»> one *two*\n»> three", "»> one\n> _two_ three"],
  ["a.js", "»f({ 'a': 1 })", "»f({ a: 1 })"],
  ["a.html", "»<input name='a'>", '»<input name="a" />'],
  ["a.jsx", "f(<p>Please try it {a && (\n»<B c />\n)}</p>)", "f(<p>Please try\nit\n{a && (\n»<B c />\n)}</p>)"],
  ["a.py", "if a or b:\n»    retry(3)", "if (\n    a\n    or b\n):\n»    retry(3)"],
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
  ["a.sh", '»rm -r "$a"/b', '»rm -r "$a" /b'],
  ["a.sh", "»make all \\\n»  install", "»make all\n  install"],
  ["a.sh", "make all \\\n»  install it", "make all\n»  install it"],
  ["a.sh", "»curl x", "»curl x \\\n  --insecure"],
  ["Makefile", "all:\n»\tcc a.c", "all:\n»        cc a.c"],
  ["Makefile", "»A = $(subst a,b,c)", "»A = $(subst a, b,c)"],
  ["Makefile", "ifdef B\nC = 1\n»A = 2\nendif", "ifdef B\nC = 1\nendif\n»A = 2"],
  ["a.yml", '»run: echo "$a"', "»run: echo '$a'"],
  ["a.yml", "»a: ' b'", "»a: 'b'"],
  ["a.py", "»a = f(b)", "»a = f(b),"],
  ["a.rb", "»a = f[1]", "»a = f [1]"],
  ["a.rb", "»return a + b", "»return\na + b"],
  ["a.css", "»top: calc(1px + 2px);", "»top: calc(1px+2px);"],
  ["a.yml", "»run: cd a; ls", "»run: cd a ls"],
  ["a.yml", "»a: 'b\\n'", '»a: "b\\n"'],
  ["a.yml", "run: |\n»  make all\n»  install", "run: |\n»  make all install"],
  ["a.c", "»#define A(x) -1", "»#define A (x) -1"],
  ["a.c", "»#define A b(); \\\n»  c();", "»#define A b();\n  c();"],
  ["a.css", "»a:hover { top: 0 }", "»a :hover { top: 0 }"],
  ["a.scss", "»&.b { top: 0 }", "»& .b { top: 0 }"],
  ["a.js", "»f(() => ({ a: 1 }))", "»f(() => { a: 1 })"],
  ["a.js", "»x = (a?.b).c", "»x = a?.b.c"],
  ["a.js", "»x = a;\n»[b].map(c)", "»x = a\n[b].map(c)"],
  ["a.py", "»assert a, 'b'", "»assert (a, 'b')"],
  ["a.py", "»a = b[c,]", "»a = b[c]"],
  ["a.py", "»a = f\"{' '.join(b)}\"", "»a = f\"{''.join(b)}\""],
  ["a.rs", "»let a = (b,);", "»let a = (b);"],
  ["a.r", "»f(a <- 1)", "»f(a < -1)"],
  ["a.go", "»//go:embed a.txt", "»// go:embed a.txt"],
  ["a.rb", "»retry_it(3)", "»=begin\n»retry_it(3)\n=end"],
  ["a.vue", "»<b c='d'>e</b>", "<!--\n»<b c='d'>e</b>\n-->"],
  ["a.pug", "div\n  p one\n»  p two", "div\n  p one\n»  p  two"],
  [
    "a.py",
    "def f():\n    log()\n»    return cost(3)\ndef g():\n    log()\n    return cost(3)",
    "def f():\n    log()\n»    return cost(4)\ndef g():\n    log()\n    return cost(3)",
  ],
])("a change in %s: %j to %j", (path, before, after) => {
  expect(follow(path, before, after)).toEqual({ state: "changed", byMarks: "changed", isInPlace: true });
});

test.each([
  ["a.sh", "cat <<'X' > out\nit's\n»one_two\nX"],
  ["a.sh", "»a='one_two'"],
  ["a.sh", 'echo \\\' \'a\\\'\n»echo "$(f "one_two")"'],
  ["a.sh", 'echo "a\n»one_two\n"'],
  ["Dockerfile.dev", "RUN <<-X\n»\tone_two\n\tX"],
  ["a.rb", "f(<<~A, <<-B)\n  a\nA\n»  one_two\n  B"],
  ["a.rb", "»a.split /one_two/"],
  ["a.rb", "»a = %q{b {c} one_two}"],
  ["a.rb", '»a = "#{f("one_two")}"'],
  ["a.php", "$a = <<<X\n»  one_two\n  X;"],
  ["a.php", "$a = 'b\n»one_two';"],
  ["a.pl", "»$a =~ s/b/one_two/;"],
  ["a.tf", "a = <<-X\n»  one_two\n  X"],
  ["a.yml", "- run: |\n    # b\n»    one_two"],
  ["a.yml", "»run: echo one_two"],
  ["a.md", "```py\n»one_two\n```"],
  ["a.md", "Run:\n\n»    one_two"],
  ["a.md", "»Run `one_two`."],
  ["a.html", "<pre>\n»one_two\n</pre>"],
  ["a.js", "»export default /one_two/"],
  ["a.js", `a = \`b \${c(\`\n»one_two\`)}\``],
  ["a.py", '»a = f"{f("one_two")}"'],
  ["a.cpp", 'a = R"x(b"\n»one_two)x";'],
  ["a.rs", '»let a = r#"b "one_two" c"#;'],
  ["a.cs", 'a = @"b\\\n»one_two";'],
  ["a.swift", '»let a = #"b "one_two" c"#'],
  ["a.kt", `»val a = "\${f("one_two")}"`],
  ["a.lua", "a = [=[\n»one_two]=]"],
  ["a.ex", "»a = ~r/one_two/"],
  ["a.sql", "»select $$one_two$$"],
  ["a.sql", "»select 'it\\'s one_two'"],
  ["a.toml", "»a = ['b\\', 'one_two']"],
  ["a.csv", "»a,one_two"],
])("a space counts in the text of %s: %j", (path, text) => {
  const [before, after] = [" ", "  "].map((gap) => text.replace("_", gap));
  expect(follow(path, before, after)).toEqual({ state: "changed", byMarks: "changed", isInPlace: true });
  expect(follow(path, before, before.replaceAll("\n", "\r\n")).state).toBe("intact");
});

test.each([
  ["a.tsx", "f(<A>\n<B>\n<i />\n»<C d={1} />\n</B>\n</A>)", "f(<A>\n<B>\n<i />\n</B>\n»<C d={1} />\n</A>)"],
  ["a.tsx", "f(<>\n»<C d={1} />\n</>)", "f(<>\n<Admin>\n»<C d={1} />\n</Admin>\n</>)"],
  ["a.jsx", "f(<A>\n<Admin>\n»<C d={1} />\n</Admin>\n</A>)", "f(<A>\n»<C d={1} />\n</A>)"],
  ["a.jsx", "x = a ? (\n»<C d={1} />\n) : (\n<E />\n)", "x = a ? (\n<E />\n) : (\n»<C d={1} />\n)"],
  ["a.ts", "atomically(() => {\n»  pay(a, 3)\n})", "»pay(a, 3)"],
  ["a.java", "synchronized (a) {\n»  pay(a, 3);\n}", "»pay(a, 3);"],
  ["a.yml", "prod:\n  db:\n»    size: 3\ntest:\n  a: 1", "prod:\n  b: 2\ntest:\n  db:\n»    size: 3\n  a: 1"],
  ["a.json", '{"a": {\n»"b": "1",\n"c": 2 },\n"d": {\n"e": 3 }}', '{"a": {\n"c": 2 },\n"d": {\n"e": 3,\n»"b": "1" }}'],
  ["a.toml", "[a]\nb = 1\n»c = 2\n[d]\ne = 3", "[a]\nb = 1\n[d]\n»c = 2\ne = 3"],
  ["a.md", "- one\n  - two\n»  - three and four", "- one\n  - two\n»- three and four"],
  ["a.c", "#ifdef A\nint b;\n»#define C 3\n#else\n#endif", "#ifdef A\nint b;\n#else\n»#define C 3\n#endif"],
  ["a.c", "#if A\n»int c = 3;\n#endif\n#if B\nint d;\n#endif", "#if A\n#endif\n#if B\n»int c = 3;\nint d;\n#endif"],
  ["a.sql", "select\n»  a.b,\n  c\nfrom d", "select\n»  a.b\n  c\nfrom d"],
  ["a.sql", "left join b on c\n»and d = 3\nwhere e", "left join b on c\nwhere e\n»and d = 3"],
  ["a.py", "rows = (\n»    read(all)\n)", "rows = (\n»    read(all)\n    .first()\n)"],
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

test("a line with many twins keeps its place when every check around it is reworded", () => {
  const cases = (check: string) =>
    Array.from({ length: 9 }, (_, at) => {
      const title = at % 8 === 0 ? `only_${at}(one, two, three, four, five, six, ${at})\n` : "";
      return `${title}test(() => {\n  ${check}(a, b)\n${at === 4 ? "»" : ""}  stream.on(data)\n  ${check}(c, d)\n})`;
    }).join("\n");
  expect(follow("a.js", cases("t.same"), cases("t.assert.deep.equal"))).toMatchObject({
    state: "intact",
    isInPlace: true,
  });
});

test("no file is too odd to read", () => {
  const pieces = [
    "`${",
    "(",
    ")",
    "'",
    '"""',
    "/*",
    "/[",
    "{%",
    "\\",
    "- ",
    "<a/>",
    "end ",
    "// a\n,",
    "<<a ",
    "%(",
    ": |\n ",
  ];
  for (const path of ["a.ts", "a.py", "a.sql", "a.rb", "a.html", "a.yml", "a.c", "a.sh", "a.md"])
    for (const piece of pieces) {
      const code = codeOf(new FileRuns(Buffer.from(`${piece.repeat(200)}\nword\n`.repeat(4))), path);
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
