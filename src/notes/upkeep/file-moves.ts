// A moved note must be found under its new paths, and not under its old ones. Whether a move counts depends on whom the
// reader trusts, so the index's rows are brought in line when it is opened.
import { ifPossible } from "../../anchors/worktree.ts";
import { label } from "../../index/labels.ts";
import { FILED_MOVES, readMeta, writeMeta } from "../../index/meta.ts";
import { forgetSummaries } from "../../index/noted-files.ts";
import { filterNotes, notesByIdPrefix, notesByKey } from "../../index/queries/notes.ts";
import type { HeldNote } from "../../index/refresh/choose-copy.ts";
import { refileNotes } from "../../index/refresh/note-rows.ts";
import { unique } from "../../platform/lists.ts";
import { timePartOf } from "../../store/formats/ids.ts";
import type { Reader } from "../read/reader.ts";
import { lastOf, upkeepOf } from "./records.ts";

type Mover = Pick<HeldNote, "user" | "verdict">;

interface Filed {
  /** The keys of the notes that lie under other paths than their own. */
  readonly moved: readonly number[];
  /** The other writers who have moved notes, and whether they counted. Absent once any record has changed. */
  readonly movers?: readonly (Mover & { readonly counts: boolean })[];
}

export function fileMovedNotes(reader: Reader): void {
  const { index, store } = reader;
  const { users, verdicts } = reader.trust.audience;
  const counts = ({ user, verdict }: Mover): boolean => users.includes(user) && verdicts.includes(verdict);
  const filed = readMeta<Filed>(index, FILED_MOVES);
  if (filed?.movers?.every((mover) => mover.counts === counts(mover))) return;
  const moves = { labels: [label("action", "move")], standIns: true };
  if (!filed && !index.get("SELECT 1 FROM labels WHERE label = ? LIMIT 1", label("action", "move"))) return;
  ifPossible(reader, () =>
    index.transaction(() => {
      const records = filterNotes(index, moves);
      const named = unique(records.map(({ note }) => timePartOf(note.upkeep?.note ?? ""))).flatMap((time) =>
        notesByIdPrefix(index, `${time}-`, 100).map(({ key }) => key),
      );
      const notes = notesByKey(index, unique([...named, ...(filed?.moved ?? [])]));
      const upkeep = upkeepOf(reader, notes);
      const wanted = notes.map((held) => {
        const to = lastOf(upkeep.get(held) ?? [], "move")?.note.anchor;
        const movedTo = to && { paths: to.paths, globs: to.globs, names: to.names };
        return { held, movedTo };
      });
      const changed = wanted.filter(({ held, movedTo }) => JSON.stringify(held.movedTo) !== JSON.stringify(movedTo));
      refileNotes(
        index,
        changed.map(({ held, movedTo }) => ({ ...held, movedTo, followedTo: undefined })),
      );
      if (changed.length > 0 && !index.isInMemory) forgetSummaries(store.dir);
      const others = new Map(records.filter(({ own }) => !own).map((one) => [`${one.user} ${one.verdict}`, one]));
      writeMeta(index, FILED_MOVES, {
        moved: wanted.flatMap(({ held, movedTo }) => (movedTo ? [held.key] : [])),
        movers: [...others.values()].map(({ user, verdict }) => ({ user, verdict, counts: counts({ user, verdict }) })),
      } satisfies Filed);
    }),
  );
}
