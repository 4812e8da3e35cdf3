// What a published record tells beyond the words that its writer typed.
import { unique } from "../../platform/lists.ts";
import type { Anchor } from "../../store/formats/note.ts";
import type { RecordedChange } from "../../tasks/storage/record-format.ts";

export interface Revealed {
  readonly branch?: string;
  readonly subject?: string;
  readonly slug?: string;
  readonly commits: readonly string[];
  /** Paths, and the bare names of files that it gives no path for. */
  readonly files: readonly string[];
  /** The files of whose lines it holds hashes. */
  readonly hashed: readonly string[];
}

export function revealedByNote(anchor: Anchor): Revealed {
  const { branch, subject, sha, parent, merge_base, rewrites, paths, names, prints, watch } = anchor;
  const hashed = unique([...prints, ...watch].map(({ path }) => path));
  const files = unique([...paths, ...hashed, ...prints.flatMap(({ from }) => from ?? [])]);
  return {
    branch: branch || undefined,
    subject: subject || undefined,
    commits: unique([sha, parent, merge_base, ...rewrites]).filter((oid) => oid !== ""),
    files: [...files, ...names.filter((name) => !files.some((file) => file.includes(name)))],
    hashed,
  };
}

export function revealedByTask(changes: readonly RecordedChange[]): Revealed {
  const slug = changes.find(({ field }) => field === "slug")?.value;
  const commits = changes.flatMap(({ field, value }) => {
    if (typeof value === "string") return field === "commit" ? [value] : [];
    return value && typeof value === "object" && "head" in value && value.head ? [value.head] : [];
  });
  return {
    slug: typeof slug === "string" ? slug : undefined,
    commits: unique(commits),
    files: changes.flatMap(({ value }) => (Array.isArray(value) ? value : [])),
    hashed: [],
  };
}
