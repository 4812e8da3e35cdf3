import { type Cast, REVENUE_MODEL, revenueSql } from "../cast.ts";
import type { Stage } from "../stage.ts";

const REASON = "Refund rows carry a positive amount";
const EVIDENCE = "Invoice 20417 is counted twice";
const PROMPT = "Why is fct_revenue lower than last quarter's report?";

export function noteTravels(stage: Stage, cast: Cast): void {
  anaShares(stage, cast);
  benTrusts(stage, cast);
  const { ben } = cast;
  stage.scene("Ben asks his agent", "No agent runs here: the demo calls the hook as Claude Code does.");
  const context = ben.asksAgent(PROMPT);
  stage.claim("Ana's reason is in the agent's context before it answers.", context.includes(REASON));
  stage.claim(
    "It says who wrote it, and how far the code has moved since.",
    /by ana .* 1 commit behind HEAD/.test(context),
  );
  const again = ben.asksAgent("Add a test for fct_revenue", { newSession: false });
  stage.claim("A session gets each note once.", again === "");
  stage.claim("An unrelated prompt gets nothing.", ben.asksAgent("Make the footer blue") === "");
}

function anaShares(stage: Stage, { ana }: Cast): void {
  stage.scene(
    "Ana fixes a model, and records why",
    "Ana and Ben share a git remote and nothing else. The commit says what changed. The note says why.",
  );
  ana.git("switch", "--quiet", "--create", "refunds");
  ana.commit("Exclude refunds", { [REVENUE_MODEL]: revenueSql("where status <> 'refunded'\n") });
  ana.quietly(["init", "--attribution", "named"]);
  ana.quietly(["install-hook"]);
  // Put together here, so that no scanner takes this file for a leak.
  const password = ["s3cret", "Pa55"].join("-");
  ana.logbook([
    ...["note", "--kind", "change", "--summary", "Refunds no longer count as revenue"],
    ...["--why", REASON, "--wrong", "Revenue was 3% too high since March"],
    ...["--fix", `Filter on status; checked on postgres://ana:${password}@warehouse/dw`, "--evidence", EVIDENCE],
  ]);
  stage.claim("The note is private: none of Ana's git objects holds it.", !stage.objectsHold("ana", REASON));

  stage.scene(
    "She pushes, and shares it",
    "On a terminal, `logbook review` shows this card and takes one key. The demo has none, and answers with flags.",
  );
  stage.claim("Her push reminds her of the note.", ana.pushes("refunds").includes("logbook review"));
  // Its work in the background would otherwise outlive the demo.
  ana.quietly(["install-hook", "--remove"]);
  ana.logbook(["publish", "--branch", "--yes", "--push"], /^(?!This goes|Anyone|Nothing new|published)./);
  stage.claim("The reason is on the remote.", stage.objectsHold("remote.git", REASON));
  stage.claim("The password that she pasted is not.", !stage.objectsHold("remote.git", password));
  stage.claim("Nor is the evidence.", !stage.objectsHold("remote.git", EVIDENCE));
}

function benTrusts(stage: Stage, { ana, ben }: Cast): void {
  stage.scene(
    "Ben hears of it",
    "The host squashes Ana's branch under a no-reply address, so no commit earns her trust.",
  );
  ben.git("fetch", "--quiet");
  ben.git("merge", "--quiet", "--squash", "origin/refunds");
  ben.git(
    "commit",
    "--quiet",
    "--message",
    "Exclude refunds (#6)",
    "--author",
    "ana <77+ana@users.noreply.example.com>",
  );
  ben.git("push", "--quiet");
  ben.logbook(["join"], /arrived|Refunds/);
  stage.claim("His next session says that her note is held back.", ben.startsSession().includes("logbook trust"));
  ben.logbook(["trust", "--team", ana.email]);
  ben.commit("Put Ana on the team's list", {});
  ben.git("push", "--quiet");
  stage.claim("Now everyone's agents trust her.", ben.logbook(["trust"]).includes("on the team's list"));
  ana.git("switch", "--quiet", "main");
}
