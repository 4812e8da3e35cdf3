import { expect, test } from "vitest";
import { parseMailmap, withAliases } from "../../src/store/team/mailmap.ts";
import { parseTeamList, withMember, withoutMember } from "../../src/store/team/team-list.ts";
import { userId } from "../support/sandbox.ts";

const [ANA, BEN] = [userId("ana@x.io"), userId("ben@x.io")];

test.each([
  ["Ana <ana@x.io> <77+ana@no.reply>", "77+ana@no.reply", ["ana@x.io"]],
  ["<77+ana@no.reply> <Ana@X.io>\r\n", "77+ana@no.reply", ["ana@x.io"]],
  ["<ana@x.io> <a@old.io>\n\n<ana@x.io> <a@new.io> # moved", "a@old.io", ["ana@x.io", "a@new.io"]],
  ["# <ana@x.io> <a@old.io>\nAna <a@old.io> # not <ana@x.io>", "a@old.io", []],
  ["Ana <ana@x.io> ana <root@host>\nBen <ben@x.io> ben <root@host>", "ana@x.io", []],
  ["Ana <ana@x.io> ana <root@host>", "root@host", ["ana@x.io"]],
])("by the mailmap %j, %s is also %j", (text, address, others) => {
  expect(withAliases(parseMailmap(text), [userId(address)])).toEqual(new Set([address, ...others].map(userId)));
});

test.each([
  [`${ANA}\nben@x.io`, [ANA, BEN], []],
  [`# who\r\n\r\n  ${ANA.toUpperCase()}\t# Ana\r\nBen Roy <Ben@X.io>  \r\n`, [ANA, BEN], []],
  ["ana@x.io, ben@x.io\n*@x.io\nBen\nben@x.io", [BEN], [1, 2, 3]],
])("the team's list %j", (text, users, badLines) => {
  const faults = badLines.map((line) => `team:${line} is not one user id or one e-mail address.`);
  expect(parseTeamList("team", text)).toEqual({ users, faults });
});

test("a change to the list keeps the rest of it as it was saved", () => {
  expect(withMember("# ours\r\nana@x.io", BEN, "Ben")).toBe(`# ours\r\nana@x.io\r\n${BEN}  # Ben\r\n`);
  expect(withMember("Ana <ana@x.io>", ANA, null)).toBe("Ana <ana@x.io>");
  expect(withoutMember(`# ours\r\n\r\nana@x.io # her\r\n${BEN}\r\n${ANA}`, ANA)).toBe(`# ours\r\n\r\n${BEN}\r\n`);
});
