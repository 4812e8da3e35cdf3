import { appendLines, readText } from "../platform/files.ts";
import { gitPath } from "./config.ts";
import type { Repository } from "./repository.ts";
import { tryGit } from "./run.ts";

/** Keeps an untracked file out of `git status`, in this clone alone. */
export function excludeLocally(repo: Repository, path: string): void {
  if (tryGit(repo, ["check-ignore", "--quiet", "--", path], { env: { GIT_LITERAL_PATHSPECS: "0" } }).ok) return;
  const file = gitPath(repo, "info/exclude");
  const endsOpen = /[^\n]$/.test(readText(file) ?? "");
  appendLines(file, [...(endsOpen ? [""] : []), `/${path.replace(/[\\*?[ ]/g, "\\$&")}`]);
}
