// What dbt itself found, from a manifest of dbt Core or Fusion. It is streamed, since one may have hundreds of megabytes.
import fs from "node:fs";
import { JSONParser } from "@streamparser/json";
import { checkDeadline, OUT_OF_TIME } from "../../../platform/clock.ts";
import { errorCode, errorMessage } from "../../../platform/errors.ts";
import { sha256 } from "../../../platform/hash.ts";
import { isObject } from "../../../platform/json.ts";
import { wordOf } from "./yaml.ts";

const KINDS = ["model", "snapshot", "seed", "source", "macro"] as const;

export interface ManifestEntry {
  readonly kind: (typeof KINDS)[number];
  readonly package: string;
  readonly name: string;
  readonly source?: string | undefined;
  readonly version?: string | undefined;
  readonly isLatest?: boolean | undefined;
  /** From the top of its package. */
  readonly file: string;
  /** dbt's hash of the file, whose recipe differs between versions. */
  readonly checksum?: string | undefined;
  /** `textHash` of its code, where the manifest has that. */
  readonly code?: string | undefined;
  /** The keys of what it selects from, and of the macros that it calls. */
  readonly needs: readonly string[];
}

export interface Manifest {
  /** By dbt's `unique_id`. */
  readonly entries: Readonly<Record<string, ManifestEntry>>;
  readonly written: number;
  readonly fault?: string;
}

const CHUNK_BYTES = 1024 * 1024;

/** The same for code that differs only in white space, such as line ends. */
export function textHash(code: string): string {
  return sha256(code.replace(/\s+/g, "")).slice(0, 16);
}

export function readManifest(location: string, deadline?: number): Manifest {
  const entries: [string, ManifestEntry][] = [];
  const parser = new JSONParser({ paths: ["$.nodes.*", "$.sources.*", "$.macros.*"], keepStack: false });
  parser.onValue = ({ key, value }) => {
    const entry = isObject(value) && entryOf(String(key), value);
    if (entry) entries.push([String(key), entry]);
  };
  let descriptor: number | undefined;
  try {
    if (!fs.statSync(location).isFile()) throw new Error("it is not a file");
    descriptor = fs.openSync(location, "r");
    const chunk = Buffer.alloc(CHUNK_BYTES);
    for (let size = fs.readSync(descriptor, chunk); size > 0; size = fs.readSync(descriptor, chunk)) {
      checkDeadline(deadline);
      parser.write(chunk.subarray(0, size));
    }
    if (!parser.isEnded) throw new Error("it ends too soon");
    return { entries: Object.fromEntries(entries), written: fs.fstatSync(descriptor).mtimeMs };
  } catch (error) {
    if (errorCode(error) === OUT_OF_TIME) throw error;
    return { entries: {}, written: 0, fault: errorMessage(error).slice(0, 100) };
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

function entryOf(id: string, node: Record<string, unknown>): ManifestEntry | undefined {
  const [type, owner = ""] = id.split(".");
  const [kind, name] = [KINDS.find((one) => one === type), wordOf(node.name)];
  if (!kind || !name) return undefined;
  const needed = isObject(node.depends_on) ? [node.depends_on.nodes, node.depends_on.macros].flat() : [];
  const code = wordOf(node.raw_code ?? node.raw_sql ?? node.macro_sql);
  const version = wordOf(node.version);
  return {
    kind,
    package: wordOf(node.package_name) ?? owner,
    name,
    source: kind === "source" ? (wordOf(node.source_name) ?? id.split(".")[2]) : undefined,
    version,
    isLatest: version === undefined ? undefined : version === wordOf(node.latest_version),
    file: (wordOf(node.original_file_path) ?? "").replaceAll("\\", "/"),
    checksum: isObject(node.checksum) ? wordOf(node.checksum.checksum) : undefined,
    // Fusion may leave the code out.
    code: code && code !== "--placeholder--" ? textHash(code) : undefined,
    needs: needed.filter((one) => typeof one === "string"),
  };
}
