import { expect, test } from "vitest";
import { buildProgram } from "../../src/cli/program.ts";
import { explainUsage } from "../../src/cli/usage/explain.ts";
import { readTyped, withHelpAsFlag } from "../../src/cli/usage/typed.ts";

/** Parses a line with the real definitions, and runs nothing. */
async function parse(line: string) {
  const typed = line.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", ""));
  const program = await buildProgram({}, typed);
  let printed = "";
  const write = (text: string) => (printed += text);
  const disarm = (command) => {
    if (command.commands.length === 0 || command.name() === "journal") command.action(() => undefined);
    command.configureOutput({ writeOut: write, writeErr: write }).commands.forEach(disarm);
  };
  disarm(program);
  const words = withHelpAsFlag(program, typed);
  try {
    program.parse(words, { from: "user" });
    return { printed };
  } catch (error) {
    return { printed, hint: error.exitCode === 0 ? undefined : explainUsage(error, readTyped(program, words)).hint };
  }
}

test.each([
  ["pubish 7f3a --push", "publish 7f3a --push"],
  ["-C shop --json snyc", "-C shop --json sync"],
  ["help pubish", "publish"],
  ["task strat retry", "task start retry"],
  ["key enrol", "key enroll"],
  ["list --limt=3", "list --limit=3"],
  ["note --summary x --ruled_out y", "note --summary x --ruled-out y"],
  ["search refunds", "query refunds"],
  ["LS", "list"],
  ["rm 7f3a", "delete 7f3a"],
  ["pull", "sync --fetch-only"],
  ["blame a.sql:3", "why a.sql:3"],
  ["version", "--version"],
  ["-v", "--version"],
  ["notes", "list"],
  ["note list --all", "list --all"],
  ["note show 7f3a", "show 7f3a"],
  ["note 'Refunds are out' --why Sign", "note --summary 'Refunds are out' --why Sign"],
  ["note add Refunds are out", "note --summary 'Refunds are out'"],
  ["note -m Refunds", "note --summary Refunds"],
  ["add --summary Refunds", "note --summary Refunds"],
  ["list --type=change", "list --kind change"],
  ["list -json", "list --json"],
  ["list refunds", "query refunds"],
  ["show --id 7f3a", "show 7f3a"],
  ["publish 7f3a --force", "publish 7f3a --yes"],
  ["sync upstream", "sync --remote upstream"],
  ["setup codex", "setup --agent codex"],
  ["journal sessions", "journal --sessions"],
  ["task close retry", "task done retry"],
  ["task add X -m Y", "task add X --body Y"],
  ["task done retry -m Shipped", "task done retry --reason Shipped"],
])("`%s` is answered with `%s`, which parses", async (typed, meant) => {
  expect((await parse(typed)).hint.split("Try: ")[1]).toBe(`logbook ${meant}`);
  expect((await parse(meant)).hint).toBeUndefined();
});

test.each([
  ["xylophone", "logbook"],
  ["task xylophone", "logbook task"],
  ["key enroll --xylophone", "logbook key enroll"],
  ["-C shop task log", "logbook task log"],
])("`%s` resembles nothing, and is sent to the nearest help", async (typed, topic) => {
  expect((await parse(typed)).hint).toBe(`Run \`${topic} --help\`.`);
});

test("the help leads with eight commands, has each command once, and reaches any depth", async () => {
  const { printed } = await parse("help");
  const [, , first] = printed.split("\n\n");
  expect(first.match(/^(?: {2})?\w+/gm).join("")).toBe("Start  setup  note  review  sync  why  query  status  task");
  const names = printed.split("Options:")[0].match(/^ {2}[\w-]+/gm);
  expect(names).toEqual([...new Set(names)]);
  expect((await parse("task --help")).printed).toMatch(/^Plan:\n {2}add[\s\S]*^Work:/m);
  for (const line of ["help task add", "task help add"])
    expect(await parse(line)).toEqual(await parse("task add --help"));
  expect((await parse("help publish 7f3a")).printed).toContain("Usage: logbook publish");
});

test("an argument with a dash and a space is text, wherever it stands", async () => {
  const add = (await buildProgram({})).commands.find((command) => command.name() === "task").commands[0];
  const words = ["- a\n- b", "--tag", "x", "--force is unsafe", "--body=- c d", "end", "--", "--json"];
  expect(add.parseOptions(words)).toEqual({ operands: [words[0], words[3], "end", "--json"], unknown: [] });
  expect(add.opts()).toEqual({ tag: ["x"], body: "- c d" });
  expect((await parse("jot '- a' --xylophone")).hint).toBe("Run `logbook jot --help`.");
});
