// Kinds of flag, and the flags that several commands share.
import { InvalidArgumentError, Option } from "commander";

export const AGENT_NAMES =
  "claude-code, codex, gemini, copilot, opencode, cursor, vscode, antigravity, qwen-code or pi";

export function option(flags: string, description: string): Option {
  return new Option(flags, description);
}

export function repeatable(flags: string, description: string): Option {
  return option(flags, description).argParser((value: string, earlier: string[] = []) => [...earlier, value]);
}

export function wholeNumber(flags: string, description: string): Option {
  return option(flags, description).argParser((value: string) => {
    if (!/^[1-9]\d{0,5}$/.test(value)) throw new InvalidArgumentError("It must be a whole number from 1 to 999999.");
    return Number(value);
  });
}

export function globalOptions(): Option[] {
  return [option("-C <dir>", "run in this folder's repository"), option("--json", "print one JSON value")];
}

export function slugs(flags: string, description: string): Option {
  const split = (value: string): string[] => value.split(/[\s,]+/).filter(Boolean);
  return option(flags, description).argParser((value: string, earlier: string[] = []) => [...earlier, ...split(value)]);
}

export function noteFields(): Option[] {
  return [
    option("--kind <kind>", "finding (the default), change, decision or rule"),
    option("--topic <text>", "a short title; by default the start of the summary"),
    option("--summary <text>", "what happened, in a sentence"),
    option("--why <text>", "the reason"),
    option("--what <text>", "what changed"),
    option("--wrong <text>", "how wrong it was"),
    option("--fix <text>", "what fixed it"),
    option("--ruled-out <text>", "what was tried, and why it failed"),
    option("--evidence <text>", "proof, which stays private unless you publish it too"),
    option("--on-command <glob>", "hold a matching shell command once, and give the agent this rule"),
    repeatable("--paths <paths...>", "files, folders and globs, or file:10-12 for lines"),
    repeatable("--supersedes <id>", "the note that this one corrects, a teammate's too"),
    option("--input <file>", "read the fields from JSON or YAML; - is stdin"),
  ];
}

export function filters(): Option[] {
  return [
    option("--kind <kind>", "finding, change, decision or rule"),
    option("--author <user>", "a user id, an e-mail address, part of a name, or me"),
    option("--path <path>", "a file, folder or glob"),
    option("--scope <scope>", "private or shared"),
    option("--since <date>", "written on or after: 2026-12-01, yesterday, 7d"),
    option("--until <date>", "written on or before"),
  ];
}

export function amount(): Option[] {
  return [wholeNumber("-n, --limit <count>", "how many to show").default(20), option("-a, --all", "show every one")];
}

export function taskFields(): Option[] {
  return [
    option("-p, --priority <level>", "1 (highest) to 5, or high, medium or low"),
    repeatable("-t, --tag <tag>", "add a tag; may be repeated"),
    option("--assignee <who>", "me, none, an e-mail address, a user id or a name"),
    option("--parent <slug>", "make it a subtask"),
    slugs("--blocked-by <slugs>", "tasks that must be closed first"),
    option("--body <markdown>", "the details"),
    option("--body-file <file>", "the details from a file, or - for stdin"),
    option("--slug <slug>", "what to call it"),
    option("--status <status>", "one of the configured statuses"),
    option("--position <number>", "its place among tasks of the same priority"),
    option("--source <text>", "where it came from"),
  ];
}

export function cloneSettings(): Option[] {
  return [
    option("--remote <name>", "the remote that carries notes (origin)"),
    option("--attribution <level>", "whether your name is published").choices(["none", "pseudonym", "named"]),
    option("--transport <kind>", "push to branches, where the host refuses other refs").choices(["refs", "branches"]),
  ];
}

export function viewerOptions(open = "open the page in your browser"): Option[] {
  const parsePort = (value: string): number => {
    if (/^\d{1,5}$/.test(value) && Number(value) <= 65535) return Number(value);
    throw new InvalidArgumentError("It must be a whole number from 0 to 65535.");
  };
  return [
    option("--port <number>", "listen on this port; by default, or with 0, on a free one").argParser(parsePort),
    option("--open", open),
  ];
}

export const reason = (): Option => option("--reason <text>", "say why, for the trail");

export const force = (): Option => option("--force", "take it over from whoever has it");

export const raw = (): Option => option("--raw", "preview the exact bytes, in place of the words");
