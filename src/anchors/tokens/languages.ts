// What little must be known of a language to tell its layout from what it says.
import { posix } from "node:path";

export interface Language {
  readonly lineComments: readonly string[];
  readonly blockComments: readonly (readonly [open: string, close: string])[];
  /** The characters that open a string. It ends with its line, unless it is tripled or among `longQuotes`. */
  readonly quotes: string;
  readonly longQuotes?: string;
  /** Punctuation that belongs to a word, because a space beside it changes the meaning. */
  readonly wordCharacters?: string;
  /** Single and double quotes mean the same: always, or unless the string has something to expand. */
  readonly quotesAlike?: "always" | "if-plain";
  /** Single quotes hold one character, and may also stand alone. */
  readonly hasCharacters?: boolean;
  /** Strings that follow each other are one. */
  readonly joinsStrings?: boolean;
  readonly needsSemicolons?: boolean;
  readonly isIndented?: boolean;
  /** Blocks that words open and close. `first` opens one only at the start of a statement. */
  readonly blocks?: { readonly first: string; readonly anywhere: string; readonly ends: string };
  /** It has rules of its own in the code. */
  readonly family?: "javascript" | "python" | "sql" | "yaml" | "markup";
}

const SLASHES = { lineComments: ["//"], blockComments: [["/*", "*/"]], quotes: `"'` } as const;
const HASH = { lineComments: ["#"], blockComments: [], quotes: `"'` } as const;
const DASHES = { lineComments: ["--"], blockComments: [], quotes: `"'` } as const;
const C = { ...SLASHES, hasCharacters: true, needsSemicolons: true } as const;
const IN_COMMANDS = "-/=.*:~+@%";
const FOR_AND_WHILE = { first: "if unless while until case for begin def class module", anywhere: "do", ends: "end" };

const LANGUAGES: readonly (readonly [names: string, Language])[] = [
  [
    "js jsx mjs cjs ts tsx mts cts json jsonc json5 vue svelte astro",
    { ...SLASHES, quotes: "\"'`", longQuotes: "`", quotesAlike: "always", family: "javascript" },
  ],
  ["py pyi pyx bzl star", { ...HASH, quotesAlike: "always", joinsStrings: true, isIndented: true, family: "python" }],
  [
    "sql",
    {
      lineComments: ["--"],
      blockComments: [
        ["/*", "*/"],
        ["{#", "#}"],
      ],
      quotes: "\"'`",
      longQuotes: "'",
      family: "sql",
    },
  ],
  ["c h cc cpp cxx hh hpp hxx m mm cu", { ...C, joinsStrings: true }],
  ["java cs proto zig sol", C],
  ["rs", { ...C, longQuotes: '"' }],
  ["go", { ...SLASHES, hasCharacters: true, quotes: "\"'`", longQuotes: "`" }],
  ["kt kts swift scala sc", { ...SLASHES, hasCharacters: true }],
  ["dart groovy gradle", { ...SLASHES, quotesAlike: "if-plain" }],
  ["php", { ...SLASHES, lineComments: ["//", "#"], quotesAlike: "if-plain", needsSemicolons: true }],
  ["css scss less", { ...SLASHES, quotesAlike: "always", wordCharacters: "-.#" }],
  ["tf tfvars hcl nix", { ...SLASHES, lineComments: ["//", "#"], quotes: '"' }],
  ["rb rake gemspec gemfile rakefile", { ...HASH, quotesAlike: "if-plain", blocks: FOR_AND_WHILE }],
  ["ex exs", { ...HASH, blocks: { first: "", anywhere: "do fn", ends: "end" } }],
  [
    "jl",
    {
      ...HASH,
      hasCharacters: true,
      blocks: { first: "if for while try let function struct module", anywhere: "do begin", ends: "end" },
    },
  ],
  [
    "lua",
    {
      ...DASHES,
      blockComments: [["--[[", "]]"]],
      quotesAlike: "always",
      blocks: { first: "if repeat", anywhere: "do function", ends: "end until" },
    },
  ],
  [
    "sh bash zsh ksh dockerfile",
    {
      ...HASH,
      quotesAlike: "if-plain",
      wordCharacters: IN_COMMANDS,
      blocks: { first: "if case do", anywhere: "", ends: "fi esac done" },
    },
  ],
  ["makefile mk", { ...HASH, wordCharacters: "-/.*", isIndented: true }],
  ["yml yaml", { ...HASH, quotesAlike: "always", wordCharacters: "-/=.*", isIndented: true, family: "yaml" }],
  ["nim coffee gd sass", { ...HASH, isIndented: true }],
  ["hs elm", { ...DASHES, blockComments: [["{-", "-}"]], hasCharacters: true, isIndented: true }],
  ["r toml pl pm ps1 cmake cfg ini conf env graphql", { ...HASH, quotesAlike: "if-plain" }],
  [
    "html htm xml svg xsl",
    { lineComments: [], blockComments: [["<!--", "-->"]], quotes: `"'`, quotesAlike: "always", family: "markup" },
  ],
  ["md mdx rst txt adoc", { lineComments: [], blockComments: [["<!--", "-->"]], quotes: "" }],
];

/** Where little is known, only white space outside quotes is layout. */
const OTHER: Language = { lineComments: [], blockComments: [], quotes: '"', needsSemicolons: true };

export function languageOf(path: string): Language {
  const name = posix.basename(path).toLowerCase();
  const kind = ` ${name.slice(name.lastIndexOf(".") + 1)} `;
  return LANGUAGES.find(([names]) => ` ${names} `.includes(kind))?.[1] ?? OTHER;
}
