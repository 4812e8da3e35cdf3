// The files and models that a prompt names.

import type { Repository } from "../../git/repository.ts";
import { unique } from "../../platform/lists.ts";
import { IN_ANY_PROJECT } from "./everyday-words.ts";

export interface Mentions {
  /** As written, but with forward slashes: whole paths, their ends, or bare file names. */
  readonly paths: readonly string[];
  /** Words that are unmistakably names, such as `fct_revenue`. */
  readonly names: readonly string[];
  /** Words that are called a file or the like: "the orders model". */
  readonly called: readonly string[];
  /** Ordinary words, which may be a name too. */
  readonly words: readonly string[];
}

const EVERYDAY_NAMES = new Set(IN_ANY_PROJECT.split(/\s+/));

const THING = /^(?:models?|tables?|modules?|files?|components?|scripts?|class|macro|view|service|package)$/i;

const MOST_PATHS = 60;

/** Stands for the top of the repository, as one word. */
const ROOT = "/\0";

export function mentionsIn(repo: Repository, prompt: string): Mentions {
  const root = repo.root.replaceAll("\\", "/");
  const tokens = withRootUnbroken(prompt.replaceAll("\\", "/"), root).split(/[\s"'`,;<>|*=，。、「」]+/);
  const paths = tokens.flatMap((token) => pathIn(token) ?? []);
  // The words of a path are not names: `app/[id]/page.tsx` does not name every `page`.
  const prose = prompt.replace(/\S*[\\/]\S*/g, " ");
  const words = prose.match(/`?[\w\u00C0-\u04FF][\w\u00C0-\u04FF-]*`?/g) ?? [];
  const names: string[] = [];
  const called: string[] = [];
  const ordinary: string[] = [];
  let followsThing = false;
  for (const [at, word] of words.entries()) {
    const name = word.replace(/^`|[`-]+$/g, "");
    const lower = name.toLowerCase();
    const isEveryday = EVERYDAY_NAMES.has(lower);
    if (/[\d_-]|[a-z][A-Z]/.test(name) || (!isEveryday && /^`.*`$/.test(word))) names.push(name);
    else if (!isEveryday && (followsThing || THING.test(words[at + 1] ?? ""))) called.push(name);
    else if (!isEveryday) ordinary.push(lower);
    followsThing = THING.test(word);
  }
  return {
    paths: unique(paths).slice(0, MOST_PATHS),
    names: unique(unique(names).flatMap(spellingsOf)),
    called: unique(called),
    words: unique(ordinary),
  };
}

/** The way to the repository may hold a space, or a drive as Git Bash spells it, and Windows ignores its letter case. */
function withRootUnbroken(prompt: string, root: string): string {
  const pattern = root.replace(/[^\w/:]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return prompt.replace(new RegExp(`${pattern.replace(/^([a-z]):/i, "(?:$1:|/$1)")}/`, "gi"), `${ROOT}/`);
}

/** The class `UserService` lies in `user-service.ts` or `user_service.py`, and the other way round. */
function spellingsOf(name: string): string[] {
  const parts = name.split(/[_-]|(?<=[a-z])(?=[A-Z])/);
  return parts.length > 1 && !parts.includes("") ? [name, ...["-", "_", ""].map((joint) => parts.join(joint))] : [name];
}

/** Takes off what surrounds a path in prose and stack traces: `@src/a.ts`, `(/repo/src/a.ts:10:5)`, `a.ts#L10`. */
function pathIn(token: string): string | undefined {
  if (token.length > 400 || !/[./]|^(?:Docker|Make)file/.test(token) || /^\W?https?:/.test(token)) return undefined;
  const rootAt = token.indexOf(`${ROOT}/`);
  const inner =
    rootAt >= 0 ? token.slice(rootAt + ROOT.length + 1) : token.replace(/^[^/]*\((?![^/]*\)\/)|^\[(?![^/]*\]\/)/, "");
  const bare = inner.replace(/(?:[:(]\d.*|#L\d.*|::.*|[.:!?)\]}/]+)$/, "").replace(/^(?:@|\.{1,2}\/|\/)+/, "");
  // Chinese and Japanese put no space between a file's name and the sentence around it.
  const path = bare.replace(/^[\u3000-\u9FFF]+(?=\w)|(?<=\w)[\u3000-\u9FFF\uFF00-\uFFEF].*$/g, "");
  return /\/|\.[A-Za-z]\w*$|file$/.test(path) || token.endsWith("/") ? path : undefined;
}
