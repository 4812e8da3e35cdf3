// What the viewer shows around every view.
import { basename } from "node:path";
import { remoteNames } from "../../../git/config.ts";
import { latestOfEachWriter } from "../../../index/queries/keys.ts";
import { filterNotes, notesByKey } from "../../../index/queries/notes.ts";
import type { Reader } from "../../../notes/read/reader.ts";
import { compareText } from "../../../platform/text.ts";
import { chosenAgents } from "../../../setup/agents/chosen.ts";
import { pinnedRemote, writerOf } from "../../../store/store.ts";
import { sanitiseName } from "../../../trust/sanitise.ts";
import type { ChangeWatch } from "./change-watch.ts";

export interface Overview {
  readonly name: string;
  readonly branch: string | null;
  readonly isSetUp: boolean;
  /** There is a remote to fetch from and push to. */
  readonly hasRemote: boolean;
  /** `list` gives some. */
  readonly hasNotes: boolean;
  /** A search finds some, if only in commits' messages and decision records. */
  readonly hasReasons: boolean;
  /** `setup` has been run for an agent. */
  readonly hasAgent: boolean;
  /** The choices of the author filter. */
  readonly authors: readonly { readonly user: string; readonly label: string }[];
  /** What every view should say. */
  readonly warning: string | null;
}

export function overview(watch: ChangeWatch): Promise<Overview> {
  return watch.read((reader) => {
    const { store, index, checkout, policy } = reader;
    const hasNotes = filterNotes(index, {}, 1).length > 0;
    return {
      name: basename(store.repo.root),
      branch: checkout.branch ?? null,
      isSetUp: writerOf(store) !== undefined,
      hasRemote: remoteNames(store.repo).includes(pinnedRemote(store)),
      hasNotes,
      hasReasons: hasNotes || filterNotes(index, { derived: true, reasoned: true }, 1).length > 0,
      hasAgent: chosenAgents(store).length > 0,
      authors: authorsOf(reader),
      warning: policy.fault ? `${policy.fault.message} ${policy.fault.hint}` : null,
    };
  });
}

/** A writer who asked not to be named is left out, id and all. */
function authorsOf({ store, index }: Reader): Overview["authors"] {
  return notesByKey(index, latestOfEachWriter(index))
    .filter(({ user, note }) => user === store.config.user || !note.anonymous)
    .map(({ user, note }) => {
      const name = user === store.config.user ? "You" : sanitiseName(note.display);
      return { user, label: name ? `${name} (${user})` : user };
    })
    .sort((a, b) => compareText(a.label.toLowerCase(), b.label.toLowerCase()));
}
