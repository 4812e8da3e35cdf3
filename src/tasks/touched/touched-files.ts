// Which files a task is about, as far as its cells say.
import { unique } from "../../platform/lists.ts";
import type { Cells } from "../model/cells.ts";
import { openClaims } from "../model/claims.ts";
import type { World } from "../model/derive.ts";
import type { Task } from "../model/task.ts";

/** As they were typed, less any line numbers, which may be out of date. */
export function linkedFiles(task: Cells): string[] {
  return task
    .items("link")
    .flatMap(({ value: { kind, url } }) =>
      kind === "file" ? url.replace(/^file:(?:\/\/)?|(?::|#L)\d[\dL:-]*$/g, "") : [],
    );
}

/** Empty unless another user is at work on it. A claim's files count only from the user who made it. */
export function touchedByTeammates({ user }: World, { kind, claim }: Task, cells: Cells): string[] {
  if (kind !== "active" || !claim || claim.own || claim.user === user) return [];
  const changed = openClaims(cells).flatMap((held) => {
    const files = cells.get("pushed", held.item);
    return files?.user === held.user && held.user !== user ? files.value : [];
  });
  return unique([...changed, ...linkedFiles(cells).map((path) => path.replace(/^\.\//, ""))]);
}
