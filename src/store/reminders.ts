// Which notes a push has yet to remind their writer of. The pre-push hook must not wait for Node, so each new note leaves
// a file, and a shell script beside them does the rest. A file is emptied once a push has spoken of it.
import fs from "node:fs";
import { join } from "node:path";
import { isUsualDefault } from "../git/history/branches.ts";
import { MINUTE } from "../platform/clock.ts";
import { listFolder, makeFolder, readOwnText, writeAtomically } from "../platform/files.ts";
import { plural } from "../platform/text.ts";
import type { Note } from "./formats/note.ts";
import type { Store } from "./store.ts";

/** In the store. It takes a pre-push hook's input, and with none it takes the branch that is checked out. */
export const REMINDER_SCRIPT = "remind";

const FOLDER = "reminders";

const JUST_NOW = 10 * MINUTE;

const [OPENING, CLOSING] = ["Logbook:", "your review on this work. In a terminal, run `logbook review`."];

export function reminderLine(notes: number): string {
  return `${OPENING} ${plural(notes, "note awaits", "notes await")} ${CLOSING}`;
}

const SCRIPT = `# Written by Logbook, and run by its pre-push hook. Says once that pushed work has notes to review.
[ -z "\${LOGBOOK_PUSHING-}" ] || exit 0
set -- "\${0%/*}/${FOLDER}"/*
for file; do [ ! -s "$file" ] || break; done
[ -s "$file" ] || exit 0
tips= refs= heard=
while read -r ref tip target _; do
  heard=1
  case $tip in *[!0]*) ;; *) continue ;; esac
  case $target in refs/tags/* | refs/notes/* | *logbook/log/*) continue ;; esac
  case $ref in HEAD | @) ref=$(git symbolic-ref -q HEAD) ;; esac
  tips="$tips $tip" refs="$refs $ref"
done
[ -n "$heard" ] || tips=$(git rev-parse -q --verify HEAD) refs=$(git symbolic-ref -q HEAD)
[ -n "$tips" ] || exit 0
pushed=" $refs $(git rev-list --max-count=500 --no-merges --format='%H ^%P' $tips --not --remotes -- 2>/dev/null | tr '\\n' ' ') "
count=0
for file; do
  read -r ref commit start 2>/dev/null <"$file" || continue
  case " $tips " in *" $start "*) continue ;; esac
  case $pushed in *" $ref "* | *" $commit "*) count=$((count + 1)); true 2>/dev/null >"$file" ;; esac
done
case $count in
  0) ;;
  1) echo '${reminderLine(1)}' >&2 ;;
  *) echo "${OPENING} $count notes await" '${CLOSING}' >&2 ;;
esac
`;

function pathOf({ dir }: Store, id = ""): string {
  return join(dir, FOLDER, id);
}

/**
 * A file has three words, with `-` for none: the note's branch; its commit, or `^` and the parent of a commit yet to be
 * made; and the tip that does not have its change yet.
 */
export function addReminder(store: Store, { id, kind, anchor, waiting, created }: Note): void {
  // One that comes from a backup is not new.
  if (!store.config.remind_at_push || Date.now() - created > JUST_NOW) return;
  const { branch, sha } = anchor;
  const isAhead = anchor.uncommitted || waiting !== undefined;
  // Work that starts on the default branch is often committed to a new one.
  const mayMove = branch === "" || isUsualDefault(branch);
  const commit = isAhead ? mayMove && sha && `^${sha}` : sha;
  const words = [branch && `refs/heads/${branch}`, commit, isAhead && kind === "change" && sha];
  makeFolder(pathOf(store));
  fs.writeFileSync(pathOf(store, id), `${words.map((word) => word || "-").join(" ")}\n`);
  const script = join(store.dir, REMINDER_SCRIPT);
  if (readOwnText(script) !== SCRIPT) writeAtomically(script, SCRIPT);
}

export function dropReminders(store: Store, ids: readonly string[]): void {
  for (const id of ids) fs.rmSync(pathOf(store, id), { force: true });
}

/** After an agent's push, whose output nobody reads: those that it has just printed, and those of `branches`. Gives how many. */
export function takeReminders(store: Store, branches: () => readonly string[]): number {
  const all = listFolder(pathOf(store)).map((id) => ({ id, ref: readOwnText(pathOf(store, id)).split(" ")[0] }));
  const refs = all.some(({ ref }) => ref) ? branches().map((branch) => `refs/heads/${branch}`) : [];
  const isJustPrinted = (id: string): boolean =>
    Date.now() - (fs.statSync(pathOf(store, id), { throwIfNoEntry: false })?.mtimeMs ?? 0) < JUST_NOW;
  const due = all.filter(({ id, ref }) => (ref ? refs.includes(ref) : isJustPrinted(id))).map(({ id }) => id);
  dropReminders(store, due);
  return due.length;
}
