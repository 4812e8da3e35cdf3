// What little must be known of a language to tell its layout from what it says.
import { posix } from "node:path";
import { HEREDOCS, LITERALS, type Literals } from "./literals.ts";

export interface Language {
  readonly lineComments: readonly string[];
  readonly blockComments: readonly (readonly [open: string, close: string])[];
  /** The characters that open a string. It ends with its line, unless it is tripled or among `longQuotes`. */
  readonly quotes: string;
  readonly longQuotes?: string;
  /** Punctuation that belongs to a word, because a space beside it changes the meaning. */
  readonly wordCharacters?: string;
  /** Quotes in which a backslash escapes nothing. */
  readonly rawQuotes?: string;
  /** What opens code inside a string, where the same quotes may stand again. */
  readonly interpolation?: string;
  /** Single and double quotes mean the same, unless the string has something that `expands` finds. */
  readonly quotesAlike?: boolean;
  readonly expands?: RegExp;
  readonly literals?: Literals;
  /** The opening of a here-document. Its groups are the sign that strips indentation, and the word that ends it. */
  readonly heredoc?: RegExp;
  /** Regular expressions stand between slashes. */
  readonly hasPatterns?: boolean;
  /** `a <- b` is not `a < -b`. */
  readonly hasArrows?: boolean;
  /** Single quotes hold one character, and may also stand alone. */
  readonly hasCharacters?: boolean;
  /** Strings that follow each other are one. */
  readonly joinsStrings?: boolean;
  readonly needsSemicolons?: boolean;
  readonly isIndented?: boolean;
  /** Blocks that words open and close. `first` opens one only at the start of a statement. */
  readonly blocks?: { readonly first: string; readonly anywhere: string; readonly ends: string };
  /** It has rules of its own in the code. */
  readonly family?: Family;
}

type CodeFamily = "javascript" | "python" | "c" | "rust" | "ruby" | "sql" | "shell";
export type Family = CodeFamily | "yaml" | "toml" | "css" | "markup" | "markdown" | "lines";

const SLASHES = { lineComments: ["//"], blockComments: [["/*", "*/"]], quotes: `"'` } as const;
const HASH = { lineComments: ["#"], blockComments: [], quotes: `"'` } as const;
const DASHES = { lineComments: ["--"], blockComments: [], quotes: `"'` } as const;
const C = { ...SLASHES, hasCharacters: true, needsSemicolons: true } as const;
const TAGS = { lineComments: [], blockComments: [["<!--", "-->"]], needsSemicolons: true } as const;
const IF_PLAIN = { quotesAlike: true, expands: /[$\\`]|#[{@]/ } as const;
const SCRIPT = { ...HASH, ...IF_PLAIN, longQuotes: `"'` } as const;
const COMMANDS = {
  ...HASH,
  ...IF_PLAIN,
  rawQuotes: "'",
  interpolation: "$(",
  wordCharacters: "-/=.*:~+@%,?!^",
  needsSemicolons: true,
  family: "shell",
} as const;
const TERRAFORM = { ...SLASHES, lineComments: ["//", "#"], quotes: '"', interpolation: "${" } as const;

const LANGUAGES: readonly (readonly [names: string, Language])[] = [
  [
    "js jsx mjs cjs ts tsx mts cts json jsonc json5 vue svelte astro",
    {
      ...SLASHES,
      blockComments: [...SLASHES.blockComments, ...TAGS.blockComments],
      quotes: "\"'`",
      longQuotes: "`",
      quotesAlike: true,
      hasPatterns: true,
      family: "javascript",
    },
  ],
  ["py pyi pyx bzl star", { ...HASH, quotesAlike: true, joinsStrings: true, isIndented: true, family: "python" }],
  [
    "sql",
    {
      lineComments: ["--"],
      blockComments: [...SLASHES.blockComments, ["{#", "#}"]],
      quotes: "\"'`",
      longQuotes: "'",
      literals: LITERALS.sql,
      family: "sql",
    },
  ],
  ["c h cc cpp cxx hh hpp hxx m mm cu", { ...C, joinsStrings: true, literals: LITERALS.cpp, family: "c" }],
  ["java proto sol", C],
  ["cs", { ...C, literals: LITERALS.csharp }],
  ["zig", { ...C, literals: LITERALS.zig }],
  ["rs", { ...C, longQuotes: '"', literals: LITERALS.rust, family: "rust" }],
  ["go", { ...SLASHES, hasCharacters: true, hasArrows: true, quotes: "\"'`", longQuotes: "`", literals: LITERALS.go }],
  ["kt kts scala sc", { ...SLASHES, hasCharacters: true, interpolation: "${" }],
  ["swift", { ...SLASHES, hasCharacters: true, interpolation: "\\(", literals: LITERALS.swift }],
  ["dart groovy gradle jenkinsfile", { ...SLASHES, ...IF_PLAIN, interpolation: "${", hasPatterns: true }],
  ["php", { ...SCRIPT, ...SLASHES, lineComments: ["//", "#"], needsSemicolons: true, heredoc: HEREDOCS.php }],
  ["css scss less", { ...SLASHES, quotesAlike: true, wordCharacters: "-.#&", needsSemicolons: true, family: "css" }],
  ["tf tfvars hcl", { ...TERRAFORM, heredoc: HEREDOCS.shell }],
  ["nix", { ...TERRAFORM, lineComments: ["#"], longQuotes: '"', literals: LITERALS.nix }],
  [
    "rb rake gemspec gemfile rakefile",
    {
      ...SCRIPT,
      interpolation: "#{",
      hasPatterns: true,
      literals: LITERALS.ruby,
      heredoc: HEREDOCS.ruby,
      blocks: { first: "if unless while until case for begin def class module", anywhere: "do", ends: "end" },
      family: "ruby",
    },
  ],
  [
    "pl pm",
    {
      ...SCRIPT,
      expands: /[$@\\]/,
      needsSemicolons: true,
      hasPatterns: true,
      literals: LITERALS.perl,
      heredoc: HEREDOCS.ruby,
    },
  ],
  [
    "ex exs",
    {
      ...HASH,
      longQuotes: '"',
      interpolation: "#{",
      literals: LITERALS.elixir,
      blocks: { first: "", anywhere: "do fn", ends: "end" },
    },
  ],
  [
    "jl",
    {
      ...HASH,
      blockComments: [["#=", "=#"]],
      longQuotes: '"',
      interpolation: "$(",
      hasCharacters: true,
      blocks: { first: "if for while try let function struct module", anywhere: "do begin", ends: "end" },
    },
  ],
  [
    "lua",
    {
      ...DASHES,
      blockComments: [["--[[", "]]"]],
      quotesAlike: true,
      literals: LITERALS.lua,
      blocks: { first: "if repeat", anywhere: "do function", ends: "end until" },
    },
  ],
  [
    "sh bash zsh ksh bats dockerfile containerfile",
    {
      ...COMMANDS,
      longQuotes: `"'`,
      literals: LITERALS.shell,
      heredoc: HEREDOCS.shell,
      blocks: { first: "if case do", anywhere: "", ends: "fi esac done" },
    },
  ],
  [
    "makefile gnumakefile mk",
    { ...COMMANDS, isIndented: true, blocks: { first: "ifeq ifneq ifdef ifndef", anywhere: "", ends: "endif" } },
  ],
  [
    "yml yaml",
    {
      ...HASH,
      quotes: "",
      wordCharacters: "-",
      isIndented: true,
      family: "yaml",
    },
  ],
  ["toml", { ...HASH, quotesAlike: true, expands: /\\/, rawQuotes: "'", family: "toml" }],
  ["nim coffee gd sass", { ...HASH, isIndented: true }],
  ["hs elm", { ...DASHES, blockComments: [["{-", "-}"]], hasCharacters: true, isIndented: true }],
  ["r", { ...SCRIPT, hasArrows: true }],
  ["ps1 psm1", { ...SCRIPT, blockComments: [["<#", "#>"]], rawQuotes: `"'`, literals: LITERALS.powershell }],
  ["cmake graphql", { ...HASH, quotes: '"', longQuotes: '"', needsSemicolons: true, literals: LITERALS.lua }],
  ["clj cljs edn el lisp scm rkt", { ...HASH, lineComments: [";"], quotes: '"', longQuotes: '"', wordCharacters: "-" }],
  ["html htm xml svg xsl", { ...TAGS, quotes: `"'`, quotesAlike: true, literals: LITERALS.markup, family: "markup" }],
  [
    "md mdx markdown",
    { ...TAGS, quotes: "", wordCharacters: "#", isIndented: true, literals: LITERALS.markdown, family: "markdown" },
  ],
];

/** Where nothing is known, only blank lines, the ends of lines and the width of indentation are layout. */
const OTHER: Language = { ...TAGS, blockComments: [], quotes: "", isIndented: true, family: "lines" };

export function languageOf(path: string): Language {
  const name = posix.basename(path).toLowerCase();
  const kind = name.startsWith("dockerfile.") ? "dockerfile" : name.slice(name.lastIndexOf(".") + 1);
  return BY_NAME.get(kind) ?? OTHER;
}

const BY_NAME = new Map(
  LANGUAGES.flatMap(([names, language]) => names.split(" ").map((name) => [name, language] as const)),
);
