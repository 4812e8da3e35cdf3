// Whether a command line pushes work or opens a pull request.
import { resolveTyped } from "../../platform/native-path.ts";
import { gitCallIn } from "./git-call.ts";
import { stepsOf } from "./steps.ts";

export interface Push {
  readonly folder: string;
  /** The branches that it names. `HEAD` is the one that is checked out. */
  readonly branches: readonly string[];
}

const OPENS_REQUEST =
  /^(?:gh pr (?:create|new)|glab mr (?:create|new)|hub pull-request|az repos pr create|tea (?:pr|pulls) create|gt submit|gt stack submit)\b/;
const SENDS_NO_WORK = ["--dry-run", "-n", "--delete", "-d", "--tags", "--help", "-h"];
const TAKES_VALUE = /^(?:-o|--(?:push-option|repo|receive-pack|exec))$/;

export function pushesIn(command: string, cwd: string): Push[] {
  if (!/push|create|new|pull-request|submit/.test(command)) return [];
  return stepsOf(command).flatMap(({ words, folders, isRemote }): Push[] => {
    const folder = resolveTyped(cwd, ...folders);
    if (isRemote) return [];
    if (OPENS_REQUEST.test(words.join(" ")))
      return words.includes("--help") || words.includes("--dry-run") ? [] : [{ folder, branches: ["HEAD"] }];
    const { args = [], folders: inner = [] } = gitCallIn(words) ?? {};
    const [verb, , ...refspecs] = args.filter(
      (word, at) => !word.startsWith("-") && !TAKES_VALUE.test(args[at - 1] ?? ""),
    );
    if (verb !== "push" || words.some((word) => SENDS_NO_WORK.includes(word))) return [];
    const branches = refspecs.map((refspec) => refspec.replace(/:.*/, "").replace(/^\+?(?:refs\/heads\/)?/, ""));
    return [
      { folder: resolveTyped(folder, ...inner), branches: refspecs.length > 0 ? branches.filter(Boolean) : ["HEAD"] },
    ];
  });
}
