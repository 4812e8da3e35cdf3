// Splits an agent's command line into its simple commands. It runs nothing, and needs only to be right for everyday lines.
import { unwrap } from "./wrappers.ts";

export interface Step {
  /** The program, without its folder, and its arguments. Variables and wrappers such as `npx` are left out. */
  readonly words: readonly string[];
  /** The same with them. */
  readonly typed: readonly string[];
  /** The operator that follows: `&&`, `||`, `|`, `;` or `&`. Empty for the last. */
  readonly next: string;
  /** Where earlier steps have gone with `cd`, in order. */
  readonly folders: readonly string[];
  /** It runs in a container or on another machine. */
  readonly isRemote: boolean;
  /** A container was left running with it. */
  readonly isDetached: boolean;
  /** It only prepares or prints, and says so if it fails. */
  readonly isTrivial: boolean;
}

const LONGEST_LINE = 20_000;
const DEEPEST = 4;

const HERE_DOCUMENT = /<<-? *(['"]?)(\w+)\1(.*)\n(?:[\s\S]*?\n)??[ \t]*\2$/gm;
const TOKEN =
  /(#.*|\d?(?:>&|<&)[\d-]|[(){}](?=\s|$)|[()])|(&>>?|\d?>>?|<+)|(&&|\|\||\|&?|[;&\n])|((?:'[^']*'|"(?:\\[\s\S]|[^"\\])*"|\\[\s\S]|[^\s'"\\;&|<>()])+)/g;

const TRIVIAL = /^(?:cd|pushd|popd|Set-Location|export|unset|set|source|\.|echo|printf|true|mkdir|sleep|date|\w+=.*)$/;

/** A backslash before a letter is kept: sh has no need of it, and in PowerShell it parts folders. */
function unquote(word: string): string {
  return word.replace(/'([^']*)'|"((?:\\[\s\S]|[^"\\])*)"|\\([^\w.\u0080-\uFFFF])/g, (_all, single, double, escaped) =>
    String(single ?? double?.replace(/\\(["\\$`])/g, "$1") ?? escaped),
  );
}

function split(line: string, depth = 0): Omit<Step, "folders">[] {
  const steps: Omit<Step, "folders">[] = [];
  let words: string[] = [];
  let isTarget = false;
  const end = (next: string): void => {
    const { script, ...step } = unwrap(words);
    const [program = ""] = step.words;
    const last = steps.at(-1);
    if (script !== undefined && depth < DEEPEST)
      steps.push(
        ...split(script, depth + 1).map((inner) => ({
          ...inner,
          next: inner.next || next,
          isRemote: inner.isRemote || step.isRemote,
          isDetached: inner.isDetached || step.isDetached,
        })),
      );
    else if (program) steps.push({ ...step, typed: words, next, isTrivial: TRIVIAL.test(program) });
    // The operator after a group, as in `{ pytest; } | tail`, belongs to its last step.
    else if (last?.next === ";" && next !== "") steps[steps.length - 1] = { ...last, next };
    words = [];
  };
  const plain = line.replace(HERE_DOCUMENT, "$3").replaceAll("\\\n", " ");
  for (const [, , redirect, operator, word] of plain.matchAll(TOKEN)) {
    if (operator) end(operator === "\n" ? ";" : operator.replace("|&", "|"));
    else if (word && !isTarget) words.push(unquote(word));
    isTarget = redirect !== undefined;
  }
  end("");
  return steps.map((step, at) => (at === steps.length - 1 && step.next === ";" ? { ...step, next: "" } : step));
}

/** A hook asks about one line several times. */
let latest: { readonly line: string; readonly steps: readonly Step[] } | undefined;

export function stepsOf(line: string): readonly Step[] {
  if (latest?.line !== line) latest = { line, steps: placedSteps(line) };
  return latest.steps;
}

function placedSteps(line: string): Step[] {
  let folders: string[] = [];
  return split(line.slice(0, LONGEST_LINE)).map((step) => {
    const placed = { ...step, folders };
    const [program = "", folder] = step.words;
    if (/^(?:cd|Set-Location)$/.test(program) && folder && !step.isRemote) folders = [...folders, folder];
    return placed;
  });
}
