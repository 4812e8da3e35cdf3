// The filters of `list` and `query`, as typed.

import type { NoteFilter } from "../../index/queries/notes.ts";
import { parseTime } from "../../platform/dates.ts";
import { usageError } from "../../platform/errors.ts";
import { userIdOf } from "../../store/formats/ids.ts";
import { requireRepoPath } from "../typed-paths.ts";
import { parseKind } from "../write/draft.ts";
import { labelsForPath } from "./find-notes.ts";
import type { Reader } from "./reader.ts";

export interface TypedFilter {
  /** `finding`, `change`, `decision` or `rule`. */
  readonly kind?: string;
  /** A user id, an e-mail address, part of a name, or `me`. */
  readonly author?: string;
  /** A file, folder or glob. */
  readonly path?: string;
  /** `private` or `shared`. */
  readonly scope?: string;
  /** Such as `2026-12-01`, `yesterday` or `7d`. */
  readonly since?: string;
  readonly until?: string;
}

export function parseFilter(reader: Reader, cwd: string, typed: TypedFilter): NoteFilter {
  const given = <Value>(text: string | undefined, parse: (text: string) => Value): Value | undefined =>
    text === undefined ? undefined : parse(text.trim());
  return {
    kind: given(typed.kind, parseKind),
    scope: given(typed.scope, parseScope),
    author: given(typed.author, (text) => parseAuthor(reader, text)),
    labels: given(typed.path, (text) => labelsForPath(reader, requireRepoPath(reader.store.repo, cwd, text))),
    since: given(typed.since, (text) => parseTime(text).start),
    until: given(typed.until, (text) => parseTime(text).end),
  };
}

function parseScope(text: string): NoteFilter["scope"] {
  const scope = text.toLowerCase();
  if (scope === "private" || scope === "shared") return scope;
  if (scope === "all") return undefined;
  throw usageError("bad-scope", `"${text}" is not a scope.`, "Use private, shared or all.");
}

function parseAuthor({ store }: Reader, text: string): string {
  if (/^(?:me|self)$/i.test(text)) return store.config.user ?? text;
  return text.includes("@") ? userIdOf(text) : text;
}
