import { expect, test } from "vitest";
import { solo } from "../../support/scratch.ts";
import { served } from "../../support/served.ts";

test("only the review's own page writes, and it publishes the plan that it showed, once", async () => {
  const ana = solo();
  ana.commit("Add a", { "a.py": "first = 1\n" });
  const id = ana.note("To share", "--kind", "change", "--why", "On postgres://ana:hunter2secret@warehouse/dw");
  ana.write({ "b.py": "second = 2\n" });
  const pending = ana.note("Before its commit", "--kind", "change", "--before-commit");
  ana.ok("config", "set", "allow_agent_publish", "true");
  expect(ana.error(["review", "--open"], { env: { CLAUDECODE: "1" } }).code).toBe("agent-review");

  const readOnly = await served(ana);
  const keep = { id, choice: "keep" };
  expect([(await readOnly.post("step", keep)).status, (await readOnly.get("api/queue")).status]).toEqual([405, 404]);
  const lines = async (note: string) => (await readOnly.ask("commands", { id: note })).commands.map(({ line }) => line);
  expect(await lines(id)).toContain(`logbook publish ${id.slice(12)} --push`);
  expect(String(await lines(pending))).not.toContain("publish");

  const { url, ask, post } = await served(ana, { args: ["review", "--port", "0"] });
  const refusals = [
    await post("step", keep, { origin: undefined }),
    await post("step", keep, { origin: new URL(readOnly.url).origin }),
    await post("step", keep, { origin: "null" }),
    await post("step", keep, { "content-type": "text/plain" }),
    await post(`../../${new URL(readOnly.url).pathname.slice(1)}api/step`, keep),
  ];
  expect(refusals.map(({ status }) => status)).toEqual([403, 403, 403, 403, 403]);
  for (const body of [[], { id }, { id, choice: "retire", values: { why: 1 } }, { id, choice: "confirm" }])
    expect((await post("step", body)).status).toBe(400);
  expect(url).toMatch(/\/review$/);
  expect((await ask("queue")).items).toEqual(ana.json("review").items);

  const card = await ask("card", { id });
  expect(card.diff).toMatchObject({
    of: "commit",
    files: [{ path: "a.py", hunks: [[{ sign: "+", text: "first = 1" }]] }],
  });
  const propose = async () => (await post("propose", { answers: { [id]: "publish", [pending]: "delete" } })).json;
  const [outdated, overtaken] = [await propose(), await propose()];
  expect((await post("confirm", { plan: outdated.id })).json.error.code).toBe("plan-outdated");
  ana.ok("edit", id, "--fix", "Words that nobody has seen");
  expect((await post("confirm", { plan: overtaken.id })).status).toBe(400);
  expect(ana.summaries("--scope", "private")).toHaveLength(2);

  const { id: plan, preview } = await propose();
  expect((await post("confirm", { plan })).json).toMatchObject({ published: [id], deleted: [pending], isPushed: true });
  expect((await post("confirm", { plan })).json.error.code).toBe("plan-outdated");
  const [{ path, content }] = preview.notes;
  const [pushed] = ana.git("ls-remote", "origin", ana.ownRef).split("\t");
  expect(ana.git("show", `${pushed}:${path}`)).toBe(content.trim());
  expect(content).toContain("[REDACTED:password]");
});
