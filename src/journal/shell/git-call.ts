export interface GitCall {
  /** From the subcommand on. */
  readonly args: readonly string[];
  /** Those that `-C` names, each relative to the one before. */
  readonly folders: readonly string[];
}

const TAKES_VALUE = /^(?:-[cC]|--(?:git-dir|work-tree|namespace|config-env))$/;

/** `git -C shop push` is a `git push`. Undefined for another program. */
export function gitCallIn(words: readonly string[]): GitCall | undefined {
  if (words[0] !== "git") return undefined;
  const folders: string[] = [];
  let at = 1;
  for (; words[at]?.startsWith("-"); at += TAKES_VALUE.test(words[at] ?? "") ? 2 : 1)
    if (words[at] === "-C") folders.push(words[at + 1] ?? ".");
  return { args: words.slice(at), folders };
}
