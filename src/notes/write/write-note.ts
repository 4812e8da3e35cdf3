// Writes a note to the private log. It needs no index, and puts nothing in git's objects.
import { usageError } from "../../platform/errors.ts";
import { oneLine } from "../../platform/text.ts";
import { newRecordId } from "../../store/formats/ids.ts";
import type { Note } from "../../store/formats/note.ts";
import { type PrivateNote, savePrivateNote } from "../../store/private-log.ts";
import { requireWriter, type Store } from "../../store/store.ts";
import { type Anchored, chooseAnchor } from "./choose-anchor.ts";
import {
  type Author,
  checkLengths,
  checkLimits,
  cleanBody,
  cleanText,
  type Draft,
  parseKind,
  topicFrom,
} from "./draft.ts";
import { refuseDuplicate } from "./duplicates.ts";
import { resolveTypedPaths } from "./noted-paths.ts";
import { watchesNow } from "./present-code.ts";
import { resolveSuperseded } from "./supersede.ts";

export interface WrittenNote extends PrivateNote, Pick<Anchored, "took" | "unmatched"> {}

/** `ignoring` names a file that is no part of the change, such as the one the draft came from. */
export async function writeNote(store: Store, given: Draft, author: Author, ignoring?: string): Promise<WrittenNote> {
  requireWriter(store);
  const superseded = await resolveSuperseded(store, given.supersedes ?? []);
  const draft = withKept(given, superseded.kept);
  const kind = parseKind(
    given.kind ?? (draft.beforeCommit ? "change" : (draft.kind ?? (draft.on_command ? "rule" : "finding"))),
  );
  checkWaiting(draft, kind);
  const body = cleanBody(draft);
  const topic = oneLine(cleanText(draft.topic ?? "")) || topicFrom(body.summary ?? "");
  if (superseded.ids.length === 0) await refuseDuplicate(store, body, author);
  checkLengths({ topic, body });

  // A correction is about what the old note was about, unless it says otherwise.
  const typed = draft.paths?.length
    ? { paths: draft.paths, cwd: author.cwd }
    : { paths: superseded.ids.length > 0 ? superseded.paths : (draft.taskPaths ?? []), cwd: store.repo.root };
  const takesNoPaths = kind === "rule" || draft.task !== undefined || (superseded.ids.length > 0 && kind !== "change");
  const keptCommit =
    kind === "change" && !draft.commit && !draft.beforeCommit && !draft.paths?.length && superseded.commit;
  const request = { ...draft, ...typed, takesNoPaths, kind, ignoring, commit: keptCommit || draft.commit };
  const { anchor: chosen, waiting, ...outcome } = await chooseAnchor(store, request);
  // Its line numbers are those of the work tree, and not of that commit.
  const isWatchedHere = keptCommit && chosen.lines.length > 0;
  const anchor = isWatchedHere
    ? { ...chosen, watch: await watchesNow(store, resolveTypedPaths(store.repo, typed.cwd, typed.paths)) }
    : chosen;
  const wasTyped = draft.paths?.some((path) => /[^\s,]/.test(path));
  const named = {
    paths: wasTyped ? anchor.paths : superseded.named.filter((path) => anchor.paths.includes(path)),
    ...(draft.commit || draft.beforeCommit ? { commit: true } : {}),
  };
  const keepsAgentsReason = superseded.isAgentWritten && given.why === undefined && body.why !== undefined;
  const created = Date.now();
  const note: Note = {
    id: newRecordId(created),
    kind,
    provenance: author.agent ? "agent-written" : keepsAgentsReason ? "user-edited" : "user-written",
    capturedVia: author.agent ?? "cli",
    topic,
    created,
    display: "",
    supersedes: superseded.ids,
    ...(draft.task ? { task: draft.task } : {}),
    body,
    anchor,
    named,
    ...(waiting ? { waiting } : {}),
  };
  checkLimits(note);
  const written = { shelf: draft.beforeCommit ? "pending" : "private", note } as const;
  savePrivateNote(store, written);
  return { ...written, ...outcome };
}

/** An empty text clears a field. */
function withKept(given: Draft, kept: Draft): Draft {
  const fields = Object.entries(given).filter(([, value]) => value !== undefined);
  return { ...kept, ...Object.fromEntries(fields) };
}

function checkWaiting({ beforeCommit, commit }: Draft, kind: string): void {
  if (beforeCommit && kind !== "change") {
    throw usageError(
      "bad-kind",
      `Only a change can wait for the next commit, not a ${kind}.`,
      "Add --kind change, or leave --before-commit out.",
      { operation: "notes.write", arguments: { kind: "change" } },
    );
  }
  if (beforeCommit && commit) {
    throw usageError(
      "two-anchors",
      "A note cannot both wait for the next commit and name a commit.",
      "Give --before-commit or --commit.",
      { operation: "notes.write", advice: "Give one of them." },
    );
  }
}
