// Splits an agent's command line into its simple commands. It runs nothing, and needs only to be right for everyday lines.
import { posix } from "node:path";

export interface Step {
  /** The program, without its folder, and its arguments. Variables and wrappers such as `npx` are left out. */
  readonly words: readonly string[];
  /** The operator that follows: `&&`, `||`, `|`, `;` or `&`. Empty for the last. */
  readonly next: string;
  /** Where earlier steps have gone with `cd`, in order. */
  readonly folders: readonly string[];
}

const LONGEST_LINE = 20_000;

const HERE_DOCUMENT = /<<-? *(['"]?)(\w+)\1(.*)\n(?:[\s\S]*?\n)??[ \t]*\2$/gm;
const TOKEN =
  /(#.*|\d?(?:>&|<&)[\d-]|[(){}](?=\s|$)|[()])|(&>>?|\d?>>?|<+)|(&&|\|\||\|&?|[;&\n])|((?:'[^']*'|"(?:\\[\s\S]|[^"\\])*"|\\[\s\S]|[^\s'"\\;&|<>()])+)/g;

/** What only starts the real command, with its own arguments. */
const WRAPPER = new RegExp(
  `^(?:${[
    String.raw`\w+=\S*|if|then|do|else|time|env|exec|command|sudo|nohup|xvfb-run|cross-env|nice(?: -n \S+)?`,
    String.raw`timeout(?: -[sk] \S+| -\S+)* \S+|(?:npx|bunx|uvx|(?:npm|pnpm|yarn) (?:exec|dlx)|bundle exec)(?: -\S*)*`,
    String.raw`(?:uv|poetry|pipenv|pdm|hatch|pixi|rye|conda)(?: -\S+)* run(?: (?:--with|--group|--extra|-n|-e) \S+| -\S*)*`,
    String.raw`(?:python[\d.]*|py|coverage run)(?: -[a-ln-z]\S*)* -m|docker[ -]compose (?:run|exec)(?: -\S+)* \S+`,
  ].join("|")})(?= |$)`,
);

/** A backslash before a letter is kept: sh has no need of it, and in PowerShell it parts folders. */
function unquote(word: string): string {
  return word.replace(/'([^']*)'|"((?:\\[\s\S]|[^"\\])*)"|\\([^\w.\u0080-\uFFFF])/g, (_all, single, double, escaped) =>
    String(single ?? double?.replace(/\\(["\\$`])/g, "$1") ?? escaped),
  );
}

/** The words as one text for a pattern to read: a space only ever parts two words. */
export function spelled(words: readonly string[]): string {
  return words.map((word) => word.replace(/\s/g, "_") || "_").join(" ");
}

function withoutWrappers(words: readonly string[]): string[] {
  let rest = [...words];
  for (let round = 0; round < 20; round++) {
    const [first = "", ...args] = rest;
    if (!/^\w+=/.test(first))
      rest = [posix.basename(first.replaceAll("\\", "/")).replace(/\.(?:exe|cmd|bat)$/, ""), ...args];
    const wrapper = spelled(rest).match(WRAPPER)?.[0];
    if (!wrapper) break;
    rest = rest.slice(wrapper.split(" ").length);
  }
  return rest;
}

function split(line: string): Omit<Step, "folders">[] {
  const steps: Omit<Step, "folders">[] = [];
  let words: string[] = [];
  let isTarget = false;
  const end = (next: string): void => {
    const [program = "", flag = "", script] = withoutWrappers(words);
    const inner = /^(?:ba|z|da)?sh$/.test(program) && /^-\w*c$/.test(flag) && script ? split(script) : undefined;
    if (inner) steps.push(...inner.map((step) => (step.next ? step : { ...step, next })));
    else if (program) steps.push({ words: withoutWrappers(words), next });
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

export function stepsOf(line: string): Step[] {
  let folders: string[] = [];
  return split(line.slice(0, LONGEST_LINE)).map((step) => {
    const placed = { ...step, folders };
    if (/^(?:cd|Set-Location)$/.test(step.words[0] ?? "") && step.words[1]) folders = [...folders, step.words[1]];
    return placed;
  });
}
