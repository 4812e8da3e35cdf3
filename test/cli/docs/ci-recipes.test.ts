import { expect, test } from "vitest";
import { parse } from "yaml";
import { RECIPES } from "../../support/recipes.ts";
import { type Folder, LAUNCHER } from "../../support/sandbox.ts";
import { scratch } from "../../support/scratch.ts";

/** A pull request with a reason for one model, and a runner that has fetched only `refspecs`. */
function pullRequest(isFromFork: boolean, ...refspecs: string[]) {
  const sandbox = scratch();
  const [maintainer] = sandbox.team("ana");
  const source = isFromFork ? sandbox.bare("fork.git") : sandbox.remote;
  const author = isFromFork ? sandbox.clone("cy") : maintainer;
  author.git("remote", "set-url", "origin", source.url);
  author.git("switch", "--quiet", "--create", "fix");
  author.commit("Exclude refunds", { "models/revenue.sql": "select 1\nfrom payments\n" });
  author.git("push", "--quiet", "origin", "main", "fix");
  author.share("Refunds are no revenue", "--kind", "change");
  const runner = sandbox.folder("runner");
  runner.git("init", "--quiet");
  runner.git("remote", "add", "origin", sandbox.remote.url);
  if (refspecs.length > 0) runner.git("fetch", "--quiet", "--refmap=", "origin", ...refspecs);
  const checkOut = () => {
    runner.git("fetch", "--quiet", source.url, "+refs/heads/fix:refs/pull/head");
    runner.git("checkout", "--quiet", "--detach", "refs/pull/head");
  };
  checkOut();
  const addUnexplained = () => {
    author.commit("Add a model", { "models/costs.sql": "select 2\n" });
    author.git("push", "--quiet", "origin", "fix");
    checkOut();
  };
  return { runner, source, addUnexplained };
}

/** Runs steps as a runner does. `npm` and `gh` are stand-ins, since they would go to the network. */
function runSteps(runner: Folder, steps: string[], variables: Record<string, string>) {
  const tools = runner.sandbox.folder("tools");
  tools.write(
    {
      "package/logbook": `#!/bin/sh\nexec "${process.execPath}" "${LAUNCHER}" "$@"\n`,
      npm: `#!/bin/sh\nfor last; do :; done\ncp "$last/logbook" "${tools.dir}"\n`,
      gh: `#!/bin/sh\necho "$1 $2 $3" | cat - "$5" > "${tools.path("comment")}"\n`,
    },
    0o755,
  );
  const env = { ...variables, PATH: `${tools.dir}:${process.env.PATH}`, LOGBOOK_PACKAGE: tools.path("package") };
  return steps.map((step) => runner.exec("bash", ["-eo", "pipefail", "-c", step], { env }).status);
}

test.each([false, true])(
  "the GitHub workflow's steps write the summary and hold the gate; from a fork: %s",
  (isFork) => {
    const { runner, source, addUnexplained } = pullRequest(isFork, "+refs/heads/*:refs/remotes/origin/*");
    expect(RECIPES[0]).not.toMatch(/vars\.|secrets\./);
    const steps = parse(RECIPES[0])
      .jobs.report.steps.filter((step) => !step.if || step.if.includes("!=") === isFork)
      .flatMap((step) => step.run ?? []);
    const temp = runner.sandbox.folder("temp");
    const env = {
      GITHUB_BASE_REF: "main",
      RUNNER_TEMP: temp.dir,
      GITHUB_STEP_SUMMARY: temp.path("summary"),
      NUMBER: "7",
      FORK: source.url,
    };
    expect(runSteps(runner, steps, env)).toEqual([0, 0, 0, 0, 0]);
    expect(temp.read("summary")).toContain(`#### ${isFork ? "⚠️ " : ""}Refunds are no revenue`);
    if (!isFork) expect(temp.read("../tools/comment")).toBe(`pr comment 7\n${temp.read("summary")}`);
    addUnexplained();
    expect(runSteps(runner, steps.slice(-1), env)).toEqual([1]);
  },
);

test.each([false, true])(
  "the GitLab job leaves its artifact, whether or not the gate holds; in a fork: %s",
  (isFork) => {
    const { runner, source, addUnexplained } = pullRequest(isFork);
    runner.git("remote", "set-url", "origin", source.url);
    const { script, artifacts } = parse(RECIPES[1]).logbook;
    const [team, own] = [runner.sandbox.remote, source].map(({ url }) => url.replace(/\.git$/, ""));
    const env = {
      CI_MERGE_REQUEST_TARGET_BRANCH_NAME: "main",
      CI_PROJECT_URL: own,
      CI_MERGE_REQUEST_SOURCE_PROJECT_URL: own,
      CI_MERGE_REQUEST_PROJECT_URL: team,
    };
    expect(runSteps(runner, script, env)).toEqual([0, 0, 0, 0, 0, 0]);
    expect(runner.read(artifacts.paths[0])).toContain(`#### ${isFork ? "⚠️ " : ""}Refunds are no revenue`);
    addUnexplained();
    expect(runSteps(runner, script.slice(-1), env)).toEqual([1]);
    expect(runner.read(artifacts.paths[0])).toContain("- `models/costs.sql`");
  },
);
