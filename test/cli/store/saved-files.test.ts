// Each file that people write, in the forms it really takes: the clean file's result, or a message that names the cause.
import { describe, expect, test } from "vitest";
import { openRepository } from "../../../src/git/repository.ts";
import { workTreeFiles } from "../../../src/recall/dbt/read/files.ts";
import { findProjects } from "../../../src/recall/dbt/read/projects.ts";
import { redactText } from "../../../src/sharing/publish/redact.ts";
import { readConfig } from "../../../src/store/settings/config.ts";
import { openStore } from "../../../src/store/store.ts";
import { policyFrom } from "../../../src/store/team/current-policy.ts";
import { faultsIn } from "../../../src/store/team/signer-faults.ts";
import { signersIn } from "../../../src/store/team/signers.ts";
import { denyRules } from "../../../src/trust/secrets/own-rules.ts";
import { userId } from "../../support/sandbox.ts";
import { asUtf16, savedForms } from "../../support/saved-forms.ts";
import { solo } from "../../support/scratch.ts";

test("a note is read from a file with a byte-order mark and CRLF, and one in another encoding is named", () => {
  const ana = solo();
  const body = { summary: "Café totals doubled", why: "Since 16/04/2026\nthe join fans out" };
  const yaml = "Summary : Café totals doubled\n\nWHY: |\n  Since 16/04/2026\n  the join fans out\n";
  for (const text of [yaml, JSON.stringify(body, null, "\t")]) {
    ana.write({ note: `\uFEFF${text.replaceAll("\n", "\r\n")}` });
    expect(ana.json("note", "--input", "note").body).toEqual(body);
  }
  for (const note of [asUtf16(yaml), Buffer.from(yaml, "latin1")]) {
    ana.write({ note });
    expect(ana.error(["note", "--input", "note"]).message).toMatch(/note is not UTF-8 text/);
  }
});

test("policy.json", () => {
  const ana = solo();
  const repo = openRepository(ana.dir, true);
  const read = (content: string | Buffer) => {
    ana.write({ ".logbook/policy.json": content });
    return policyFrom(openStore(repo), []);
  };
  const clean = '{\n  "inject_from": "self",\n  "max_entry_bytes": 9000,\n  "patterns": ["Café-\\\\d+"]\n}\n';
  const policy = read(clean);
  expect(policy).toMatchObject({ publish: true, inject_from: "self", max_entry_bytes: 9000, patterns: ["Café-\\d+"] });
  const typed = '// Ours\n{"Inject From": " SELF", "maxEntryBytes": 9e3, "PATTERNS": ["Caf\\u00e9-\\\\d+",],}';
  for (const form of [...savedForms(clean), typed]) expect(read(form), form).toEqual(policy);
  for (const [content, cause] of [
    ['{\r\n"Max-Entry-Bytes": "9000"}', ':2:20: "Max-Entry-Bytes" must be a whole number of bytes'],
    ['{"publish": "no"}', '"publish" must be true or false'],
    ['{"publish": False}', ":1:13: not valid JSON"],
    ["{“publish”: false}", ":1:2: not valid JSON"],
    ['{"patterns": ["CUST-\\d"]}', "invalid escape character"],
    ['{"publish": false, "Publish": true}', '"Publish" is given twice'],
    ["\r\n", "must hold one JSON object"],
    [asUtf16(clean), "is not UTF-8 text"],
  ] as const)
    expect(read(content)).toMatchObject({ publish: false, fault: { message: expect.stringContaining(cause) } });
  expect(read('{"review_days": 3}').unknownKeys).toEqual(["review_days"]);
});

test("config.json", async () => {
  const ana = solo();
  const read = (content: string | Buffer) => {
    ana.write({ ".git/logbook/config.json": content });
    return readConfig(ana.path(".git/logbook"));
  };
  const clean = '{\n  "deny": ["Zoë"],\n  "trust_committers": false,\n  "attribution": "none",\n  "Other-Tool": 1\n}\n';
  const config = read(clean);
  expect(config).toMatchObject({ deny: ["Zoë"], trust_committers: false, attribution: "none", "Other-Tool": 1 });
  const typed = '{"Deny": ["Zoë",], /* ours */ "trustCommitters": false, "ATTRIBUTION": "None ", "Other-Tool": 1,}';
  for (const form of [...savedForms(clean), typed]) expect(read(form), form).toEqual(config);
  for (const [content, cause] of [
    ['{"deny": ["falcon"],\n "deny": []}', ':2:2: "deny" is given twice'],
    ['{"blocked": [], "Blocked": ["eve@example.com"]}', '"Blocked" is given twice'],
    ['{"deny": "falcon"}', '"deny" must be a list'],
    ["", "must hold one JSON object"],
    [asUtf16(clean), "is not UTF-8 text"],
  ] as const)
    expect(() => read(content)).toThrow(cause);
  for (const [denied, written] of [
    ["NFC", "NFD"],
    ["NFD", "NFC"],
  ]) {
    const { text } = await redactText("Ask ZOË now".normalize(written), denyRules(["Zoë".normalize(denied)]));
    expect(text).toBe("Ask [REDACTED:denied] now");
  }
});

describe("allowed_signers", () => {
  const key = `ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI${"Ab+/9".repeat(8)}xyz`;
  const read = (text: string) => signersIn({ name: "file", base64: Buffer.from(text).toString("base64") });

  test("gives the same keys however it is saved", () => {
    const clean = `zoë@example.com,ana@example.com namespaces="git" ${key} laptop\n`;
    const typed = `# The team\n  Zoë@Example.com, ${userId("ana@example.com").toUpperCase()}\tnamespaces="git"   ${key}\u00A0laptop`;
    for (const form of [clean, ...savedForms(clean), typed]) {
      expect(read(form), form).toEqual(
        ["zoë", "ana"].map((name) => ({ user: userId(`${name}@example.com`), key: `namespaces="git" ${key} laptop` })),
      );
      expect(faultsIn("file", form)).toEqual([]);
    }
  });

  test.each([
    [`${key} ana@example.com`, "does not start with a user id"],
    [`Ana ${key}`, "does not start with a user id"],
    [`*@example.com ${key}`, "with a pattern"],
    [`<ana@example.com> ${key}`, "or brackets"],
    [`ana@example.com ben@example.com ${key}`, "no whole public key"],
    [`ana@example.com ${key.slice(0, 50)}`, "no whole public key"],
    [`ana@example.com ${key.replace("ssh", "SSH")}`, "no whole public key"],
  ])("names the fault in %s", (line, cause) => {
    expect(faultsIn("file", `# Keys\r\n${line}\r\n`)).toEqual([expect.stringMatching(`^file:2 .*${cause}`)]);
  });

  test("has its faults shown by verify and doctor", () => {
    const ana = solo();
    ana.commit("Enrol", { ".logbook/allowed_signers": asUtf16(`ana@example.com ${key}\r\n`) });
    ana.git("push", "--quiet");
    expect(ana.run(["verify"]).stderr).toContain("allowed_signers is not UTF-8 text");
    expect(ana.run(["doctor"]).stdout).toContain("allowed_signers is not UTF-8 text");
  });
});

test("dbt_project.yml", () => {
  const ana = solo();
  const files = ["dbt_project.yml", "sql/modèles/orders.sql", "data/codes.csv"];
  ana.commit("Project", Object.fromEntries(files.map((file) => [file, "a\n"])));
  const repo = openRepository(ana.dir, true);
  const read = (content: string | Buffer) => {
    ana.write({ "dbt_project.yml": content });
    const [{ files: found, fault }] = findProjects(workTreeFiles(repo));
    return { found, fault };
  };
  const clean = 'name: shop\nmodel-paths: ["sql/modèles"]\nseed-paths:\n  - data\n';
  const project = read(clean);
  expect(project).toMatchObject({
    found: [
      { path: files[2], layer: "seeds" },
      { path: files[1], role: "models" },
    ],
    fault: undefined,
  });
  const typed = "Model_Paths : ./sql/modèles/ # ours\nSEED-PATHS: [' data']\nvars: {day: \"{{ env_var('DAY') }}\"}";
  const older = "source-paths: ['sql\\modèles']\ndata-paths: [data]";
  for (const form of [...savedForms(clean), typed, older]) expect(read(form), form).toEqual(project);
  expect(read(asUtf16(clean)).fault).toContain("not UTF-8 text");
  read("name: shop\nmodel-paths:\n\t- sql\n");
  expect(ana.run(["explain", "orders"]).stderr).toMatch(/dbt_project\.yml cannot be read \(Tabs.*line 3/);
});
