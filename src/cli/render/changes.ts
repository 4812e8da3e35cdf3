// The difference that a plan would make to files.

import { dirname } from "node:path";
import type { ChangeView } from "../../api/setup/changes.ts";
import { groupBy } from "../../platform/lists.ts";
import { shortPath } from "../../platform/native-path.ts";
import { plural } from "../../platform/text.ts";
import type { Style } from "../style.ts";

const ACTIONS = { create: "new", change: "changed", delete: "removed" };

/** Skills are whole files of ours, so each folder of them takes one line. So does each other worktree. */
export function changeLines(all: readonly ChangeView[], root: string, style: Style): string[] {
  const byWorktree = groupBy(all, ({ worktree }) => worktree);
  const changes = byWorktree.get(undefined) ?? [];
  const isSkill = ({ path }: ChangeView): boolean => path.endsWith("SKILL.md");
  const paint = (line: string): string =>
    (line[0] === "+" ? style.green : line[0] === "-" ? style.red : style.dim)(line);
  const skills = groupBy(changes.filter(isSkill), ({ path, action }) => `${dirname(dirname(path))}\0${action}`);
  return [
    ...changes.flatMap((change) => {
      if (isSkill(change)) return [];
      const aside = change.set_aside_as
        ? `; yours is renamed to ${shortPath(change.set_aside_as, root)}, and still runs`
        : "";
      const diff = change.action === "delete" ? [] : [...change.diff.map(paint), ""];
      return [
        `${style.bold(shortPath(change.path, root))} ${style.dim(`(${ACTIONS[change.action]}${aside})`)}`,
        ...diff,
      ];
    }),
    ...[...skills.values()].flatMap(({ 0: first, length }) => {
      const folder = shortPath(dirname(dirname(first?.path ?? "")), root);
      return first
        ? `${style.bold(`${folder}/logbook-*/`)} ${style.dim(`(${plural(length, "skill")} ${ACTIONS[first.action]})`)}`
        : [];
    }),
    ...[...byWorktree].flatMap(([worktree, { length }]) =>
      worktree
        ? `${style.bold(`${shortPath(worktree, root)}/`)} ${style.dim(`(another worktree: ${plural(length, "file")}, as here)`)}`
        : [],
    ),
  ];
}
