// What a project's files define: models and their versions, snapshots, seeds, sources and macros.
import { posix } from "node:path";
import { sha256 } from "../../../platform/hash.ts";
import { groupBy } from "../../../platform/lists.ts";
import { codeHash, codeIn, namesCalledIn, withoutComments } from "../calls.ts";
import type { Files } from "./files.ts";
import { type ManifestEntry, textHash } from "./manifest.ts";
import type { Project, ProjectFile } from "./projects.ts";
import { listed, readYaml, wordOf } from "./yaml.ts";

/** Gives what `work` gave when it was last asked with this key and version. */
export type Memo = <Result>(key: string, version: string, work: () => Result) => Result;

interface Facts extends Pick<ManifestEntry, "kind" | "name" | "source" | "version" | "isLatest" | "checksum" | "code"> {
  /** Where it is one of several in its file. */
  readonly lines?: readonly [number, number] | undefined;
  /** Where its Jinja starts and ends in the file without comments. */
  readonly span?: readonly [number, number];
  /** The call that a snapshot in YAML names. */
  readonly relation?: string;
  readonly called?: readonly string[];
  readonly codeHash?: string;
}

export interface Definition extends Facts {
  readonly package: string;
  /** Absent for what only a manifest knows. */
  readonly project?: Project | undefined;
  readonly path: string | null;
  readonly layer: string | null;
}

interface Version {
  readonly name: string;
  readonly version: string;
  readonly isLatest: boolean;
  /** The names that its file may have, without the ending. */
  readonly stems: readonly string[];
}

interface InFile {
  readonly defined: readonly Facts[];
  readonly versions?: readonly Version[];
  readonly fault?: string | undefined;
}

export function definitionsOf(project: Project, files: Files, memo: Memo): { all: Definition[]; faults: string[] } {
  const read = project.files.flatMap((file) => {
    const version = files.versionOf(file.path);
    const work = (): InFile => readFile(file, () => files.textOf(file.path));
    return version ? [{ file, ...memo(`${file.role} ${file.path}`, version, work) }] : [];
  });
  const all = read.flatMap(({ file: { path, layer }, defined }) =>
    defined.map((facts): Definition => {
      const byKind = facts.source ? "source" : facts.relation ? "snapshots" : layer;
      return { package: project.name, project, path, layer: byKind, ...facts };
    }),
  );
  const models = groupBy(all, ({ kind, name }) => (kind === "model" ? name : undefined));
  const versioned = new Map(
    read.flatMap(({ versions = [] }) =>
      versions.flatMap(({ stems, ...version }) => {
        const [model] = stems.flatMap((stem) => models.get(stem) ?? []);
        return model ? [[model, { ...model, ...version }]] : [];
      }),
    ),
  );
  return {
    all: all.map((definition) => versioned.get(definition) ?? definition),
    faults: read.flatMap(({ file, fault }) =>
      fault && !project.isInstalled ? `${file.path} cannot be read (${fault}), so some lineage may be missed.` : [],
    ),
  };
}

function readFile({ path, role }: ProjectFile, read: () => string): InFile {
  const { name } = posix.parse(path);
  if (/\.ya?ml$/i.test(path)) return declaredIn(read());
  if (role === "seeds") return { defined: [{ kind: "seed", name }] };
  const text = read();
  if (role === "macros") return { defined: blocksIn(path, text, "macro") };
  const whole = { checksum: sha256(text.trim()), codeHash: codeHash(path, text) };
  const snapshots = role === "snapshots" ? blocksIn(path, text, "snapshot") : [];
  if (snapshots.length > 0) return { defined: snapshots.map((block) => ({ ...block, ...whole })) };
  const kind = role === "snapshots" ? "snapshot" : "model";
  return { defined: [{ kind, name, ...whole, code: textHash(text), called: namesCalledIn(codeIn(path, text)) }] };
}

function blocksIn(path: string, written: string, kind: "macro" | "snapshot"): Facts[] {
  const text = withoutComments(written);
  const writtenLines = written.split(/\r\n?|\n/);
  const tags = new RegExp(String.raw`\{%[-+]?\s*(?:${kind}\s+(\w+)|end${kind}\s*[-+]?%\})`, "g");
  const opened: { name: string; start: number; line: number }[] = [];
  const blocks: Facts[] = [];
  let [line, counted] = [1, 0];
  for (const { 0: tag, 1: name, index } of text.matchAll(tags)) {
    line += text.slice(counted, index).split("\n").length - 1;
    counted = index;
    const opening = name ? void opened.push({ name, start: index, line }) : opened.pop();
    if (!opening || opened.length > 0) continue;
    const span = [opening.start, index + tag.length] as const;
    // A manifest has a macro with its comments, and a snapshot without its tags.
    const code = kind === "macro" ? textHash(writtenLines.slice(opening.line - 1, line).join("")) : undefined;
    const called = namesCalledIn(codeIn(path, text.slice(...span))).filter((other) => other !== opening.name);
    blocks.push({ kind, name: opening.name, lines: [opening.line, line], span, code, called });
  }
  return blocks;
}

function declaredIn(text: string): InFile {
  // Most YAML only describes columns, and parsing it all would take several times as long as the rest.
  if (!/^[ \t{-]*["']?(?:sources|snapshots|versions)["']?\s*:/m.test(text)) return { defined: [] };
  const { value, fault, linesOf } = readYaml(text);
  const tables = listed(value, "sources").flatMap(([at, source]) =>
    listed(source, "tables").flatMap(([place, table]): Facts[] => {
      const [owner, name] = [wordOf(source.name), wordOf(table.name)];
      return owner && name
        ? [{ kind: "source", source: owner, name, lines: linesOf("sources", at, "tables", place) }]
        : [];
    }),
  );
  const snapshots = listed(value, "snapshots").flatMap(([at, snapshot]): Facts[] => {
    const [name, relation] = [wordOf(snapshot.name), wordOf(snapshot.relation)];
    return name && relation ? [{ kind: "snapshot", name, relation, lines: linesOf("snapshots", at) }] : [];
  });
  const versions = listed(value, "models").flatMap(([, model]) => versionsOf(model));
  return { defined: [...tables, ...snapshots], versions, fault };
}

function versionsOf(model: Record<string, unknown>): Version[] {
  const name = wordOf(model.name) ?? "";
  const all = listed(model, "versions").map(([, { v, defined_in }]) => ({ version: wordOf(v) ?? "", defined_in }));
  const numbers = all
    .map(({ version }) => version)
    .sort((a, b) => Number(a) - Number(b) || Number(a > b) - Number(a < b));
  const latest = wordOf(model.latest_version) ?? numbers.at(-1);
  return all.map(({ version, defined_in }) => {
    const isLatest = version === latest;
    return {
      name,
      version,
      isLatest,
      stems: [wordOf(defined_in) ?? `${name}_v${version}`, ...(isLatest ? [name] : [])],
    };
  });
}
