// What the shells need to know of each command.
import type { Command, Option } from "commander";

/** What to offer for a value: fixed words, a source of names, or nothing for free text. */
export type Offer = readonly string[] | "files" | "folders" | "notes" | "tasks" | "settings";

export interface Flag {
  readonly names: readonly string[];
  readonly description: string;
  /** Undefined if it takes no value. */
  readonly offer: Offer | undefined;
}

export interface Outline {
  /** Such as `logbook task add`. */
  readonly path: string;
  readonly commands: readonly { readonly name: string; readonly summary: string }[];
  readonly flags: readonly Flag[];
  /** For its arguments. */
  readonly offer: Offer;
}

export const SHELLS = ["bash", "zsh", "fish"] as const;

const BY_PLACEHOLDER: readonly (readonly [RegExp, Offer])[] = [
  [/^(?:file|paths?|target|glob|subject|scope)$/, "files"],
  [/^(?:dir|folder)$/, "folders"],
  [/^ids?$/, "notes"],
  [/^(?:slugs?|task)$/, "tasks"],
  [/^key$/, "settings"],
  [/^shell$/, SHELLS],
];

/** The command, and every visible one below it. */
export function outlinesOf(command: Command, path = command.name()): Outline[] {
  const help = command.createHelp();
  const children = help.visibleCommands(command);
  const [argument] = command.registeredArguments;
  const outline = {
    path,
    commands: children.map((child) => ({ name: child.name(), summary: child.description() })),
    flags: help.visibleOptions(command).map(flagOf),
    offer: offerFor(argument?.name()),
  };
  return [outline, ...children.flatMap((child) => outlinesOf(child, `${path} ${child.name()}`))];
}

function flagOf({ short, long, flags, description, required, argChoices }: Option): Flag {
  // A session's id is no note's, and --slug makes a name up.
  const placeholder = long === "--session" || long === "--slug" ? undefined : flags.match(/<(\w+)/)?.[1];
  const offer = argChoices ?? listedIn(description) ?? offerFor(placeholder);
  return {
    names: [short, long].filter((name) => name !== undefined),
    description,
    offer: required ? offer : undefined,
  };
}

function offerFor(placeholder = ""): Offer {
  return BY_PLACEHOLDER.find(([pattern]) => pattern.test(placeholder))?.[1] ?? [];
}

/** Flags that check their own values list them in their description, as "finding, change or decision". */
function listedIn(description: string): string[] | undefined {
  const plain = description.replace(/ \(.*?\)/g, "");
  return plain.match(/(?<=^|: |, or )(?:[\w-]+, )*[\w-]+ or [\w-]+(?=$|;)/)?.[0].split(/, | or /);
}

/** An offer as a shell script holds it: `@files`, or the words. */
export function offerText(offer: Offer): string {
  return typeof offer === "string" ? `@${offer}` : offer.join(" ");
}
