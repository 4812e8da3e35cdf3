// What a reader of a note must not miss, in the same words on every front end.

import { isStale } from "../../anchors/freshness-levels.ts";
import type { AnchorState } from "../../anchors/placement/placement.ts";
import { describeAge } from "../../platform/clock.ts";
import { unique } from "../../platform/lists.ts";
import { shortId } from "../../store/formats/ids.ts";
import { isTrusted } from "../../trust/trust.ts";
import type { NoteView, UpkeepView } from "./view.ts";

export interface Flag {
  readonly text: string;
  readonly weight: "aside" | "caution" | "danger";
}

const STATE_WORDS: Partial<Record<AnchorState, string>> = { branch: "on another branch", unknown: "unplaced" };

export function noteFlags(view: NoteView): Flag[] {
  const { scope, source, record, provenance, author, superseded_by, retired, anchor, freshness, clashes } = view;
  const flag = (applies: boolean, weight: Flag["weight"], text: string): Flag[] => (applies ? [{ text, weight }] : []);
  const isSuccessorKnown = record?.status === "superseded" && superseded_by.length > 0;
  return [
    ...flag(scope === "private" && source === "note", "caution", "private"),
    ...flag(record !== undefined && record.status !== "accepted" && !isSuccessorKnown, "caution", record?.status ?? ""),
    ...flag(
      provenance === "inferred",
      "aside",
      source === "commit" ? `inferred from commit ${nameOf(view)}` : "inferred",
    ),
    ...flag(!isTrusted(author.trust), "danger", author.trust),
    ...flag(
      superseded_by.length > 0,
      "caution",
      retired ? "retired" : `superseded by ${shortId(superseded_by[0] ?? "")}`,
    ),
    ...flag(
      !record && (anchor.state === "branch" || anchor.commit === null),
      "aside",
      STATE_WORDS[anchor.state] ?? anchor.state,
    ),
    ...flag(isStale(freshness) && !view.reverted_by, "caution", `code ${freshness}`),
    ...flag(view.reverted_by !== undefined, "caution", describeRevert(view)),
    ...flag(clashes.length > 0, "danger", "id clash"),
  ];
}

export function describeRevert({ reverted_by }: NoteView): string {
  return `tried and undone: reverted by ${reverted_by?.slice(0, 10)}`;
}

/** What `show` takes. A commit's reason goes by its commit, which git knows too. */
function nameOf({ source, short_id, anchor }: NoteView): string {
  return (source === "commit" && anchor.written_on?.slice(0, 8)) || short_id;
}

/** `Ana Lima (ff8d9819fc)`. A name is only a claim, so the id is always beside it. `self` is what to call the reader. */
export function describeAuthor(
  { author, commit_author, vouched_for, record }: Pick<NoteView, "author" | "commit_author" | "vouched_for" | "record">,
  self = "you",
): string {
  if (record) return "a decision record";
  const named = ({ name, user }: NonNullable<NoteView["commit_author"]>): string => (name ? `${name} (${user})` : user);
  const isUnnamed = author.anonymous && isTrusted(author.trust);
  const writer = author.trust === "self" ? self : isUnnamed ? "a teammate" : named(author);
  if (vouched_for)
    return `${vouched_for.user ? named({ ...vouched_for, user: vouched_for.user }) : "a contributor"}, vouched for by ${writer}`;
  if (commit_author === undefined || (commit_author?.user === author.user && !isUnnamed)) return writer;
  // A writer who asked not to be named is not named as the author of their own commit either.
  const original = commit_author && commit_author.user !== author.user ? named(commit_author) : "a commit's author";
  return `${original}, copied by ${writer}`;
}

/** `by Ana Lima (ff8d9819fc), 2026-12-25T10:00:00Z (4 days ago)`, and the reason if one was given. */
export function describeUpkeep(record: UpkeepView, self = "you"): string {
  const { created, provenance, scope, why } = record;
  const writer = describeAuthor(record, self) + (provenance === "agent-written" ? ", through an agent" : "");
  const when = `${created} (${describeAge(Date.parse(created))})`;
  return `by ${writer}, ${when}${scope === "private" ? ", privately" : ""}${why ? `: ${why}` : ""}`;
}

interface LabelParts {
  readonly path: (path: string) => string;
  readonly author: string;
  readonly remarks: readonly string[];
}

/** The line that ends a note for an agent. Only we write it, so that no note's text can pass for it. */
export function noteLabel(view: NoteView, { path, author, remarks }: LabelParts): string {
  const [first, ...others] = view.now.paths;
  const place = `${first ? ` on ${path(first)}` : ""}${others.length > 0 ? ` +${others.length}` : ""}`;
  const age = describeAge(Date.parse(view.created));
  const told = {
    note: [view.kind + place, `by ${author}`, view.provenance],
    commit: [`commit${place}`, `by ${author}`],
    record: [`decision record ${path(view.record?.path ?? "")}`, view.record?.status],
  }[view.source];
  return `[${unique([nameOf(view), ...told, age, ...remarks]).join(" · ")}]`;
}
