import { resolve } from "node:path";
import { diffTexts } from "../../git/diff-texts.ts";
import { requireHost } from "../../hosts/registry.ts";
import { applyInstall, planInstall } from "../../setup/install.ts";
import { writerOf } from "../../store/store.ts";
import { type Context, storeOf } from "../context.ts";

interface Args {
  readonly agent: string;
  readonly write?: boolean;
  readonly remove?: boolean;
  readonly pretool?: boolean;
  readonly path?: string;
}

export async function run(context: Context, { agent, write, remove, pretool, path }: Args): Promise<void> {
  const { out, launcher } = context;
  const host = requireHost(agent);
  const store = await storeOf(context);
  const plan = planInstall(store.repo, host, {
    launcher,
    remove,
    withOptional: pretool,
    path: path && resolve(context.cwd, path),
  });
  const diff = diffTexts(store.repo, plan.before, plan.after);
  const changed = plan.before !== plan.after;
  if (write) applyInstall(store.repo, plan);
  if (!remove && !writerOf(store)) out.notice("The hooks do nothing until you run `logbook init`.");
  const json = {
    agent: host.name,
    path: plan.path,
    events: plan.events,
    changed,
    written: changed && write === true,
    diff,
  };
  out.result(json, (style) => {
    if (!changed) return [`Nothing to change in ${plan.path}.`];
    const paint = (line: string): string =>
      line[0] === "+" ? style.green(line) : line[0] === "-" ? style.red(line) : style.dim(line);
    const done = remove
      ? "The hooks are removed."
      : `The hooks are installed. They start with ${host.title}'s next session.`;
    return [
      style.bold(plan.path),
      ...diff.map(paint),
      "",
      write ? done : "This was a dry run. Add --write to change the file.",
    ];
  });
}
