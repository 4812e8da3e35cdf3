// What a host needs in its files for Logbook to run, as plain data. setup/ does the writing.

/** How a host starts Logbook. */
export interface Launch {
  /** A POSIX shell command that exits 0 in silence, even if Logbook is gone. */
  hook(host: string, event: string): string;
  /** The same for PowerShell. */
  powershellHook(host: string, event: string): string;
  /** For a host that runs hooks in sh, and on Windows in PowerShell. */
  nativeHook(host: string, event: string): string;
  /** For a host that runs hooks in sh, and on Windows in cmd. */
  cmdHook(host: string, event: string): string;
  /** The commands are for this machine alone, and it runs Windows. */
  readonly isForWindows: boolean;
  /** A program and its first arguments. */
  readonly argv: readonly string[];
  /** The MCP server's program and arguments. */
  readonly server: readonly string[];
}

export interface Places {
  /** From the top of the work tree. */
  readonly local: string;
  /** The file that a team tracks, if it is another. */
  readonly shared?: string;
  /** From the host's user-level folder, unless it is absolute or starts with `~`. */
  readonly user: string;
}

export interface HookEntry {
  readonly event: string;
  /** One item of the event's list, in the host's own shape. */
  readonly entry: object;
}

export interface Setting {
  readonly path: readonly string[];
  readonly value: unknown;
  /** The value is one item of the list at `path`. */
  readonly isItem?: boolean;
}

export type Content =
  /** The events lie under `key`, which is `hooks` unless given. `root` has the keys that the file needs beside it. */
  | { readonly form: "hooks"; readonly entries: readonly HookEntry[]; readonly key?: string; readonly root?: object }
  | { readonly form: "json"; readonly settings: readonly Setting[] }
  | { readonly form: "toml"; readonly table: readonly [string, string]; readonly value: object }
  /** The whole file is ours. */
  | { readonly form: "file"; readonly text: string };

export interface Part {
  readonly what: "hooks" | "mcp" | "skills";
  readonly places: Places;
  readonly content: Content;
  /** It never goes into a file of the team's. */
  readonly isPersonal?: boolean;
  /** The host makes worktrees that no git hook hears of, so this goes into the user-level file too, as hooks do. */
  readonly isAlsoUsers?: boolean;
}

export const HOOK_SECONDS = 10;

export function mcpCommand({ server: [command, ...args] }: Launch): { command: string | undefined; args: string[] } {
  return { command, args };
}

export function mcpPart(places: Places, value: object): Part {
  return { what: "mcp", places, content: { form: "json", settings: [{ path: ["mcpServers", "logbook"], value }] } };
}

/** Hooks in the nested shape that Claude Code defined. `matchers` has a key for each event. */
export function hookGroups(
  matchers: Readonly<Record<string, string | undefined>>,
  hookFor: (event: string) => object,
): Content {
  const entries = Object.entries(matchers).map(([event, matcher]) => ({
    event,
    entry: { ...(matcher ? { matcher } : {}), hooks: [{ type: "command", ...hookFor(event) }] },
  }));
  return { form: "hooks", entries };
}

/** The folder that every host but Claude Code reads. */
export const COMMON_SKILLS = ".agents/skills";
