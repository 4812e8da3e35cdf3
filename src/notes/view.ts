// A note as every front end shows it: placed, with its writer's trust, and sanitised unless it is our own.
import { type Placement, placeNotes } from "../anchors/placement.ts";
import { utcSeconds } from "../platform/clock.ts";
import { shortId } from "../store/ids.ts";
import type { HeldNote, Scope } from "../store/index/choose-copy.ts";
import { type IndexedNote, usersSharingIds } from "../store/index/note-queries.ts";
import { type Body, type BodyField, type Kind, mapBody, type Provenance } from "../store/note.ts";
import { sanitise, sanitiseLine, sanitiseName } from "../trust/sanitise.ts";
import type { TrustLevel } from "../trust/trust.ts";
import type { Reader } from "./reader.ts";

/** The `--json` form of a note. Its keys are a public contract. */
export interface NoteView {
  readonly id: string;
  readonly short_id: string;
  readonly kind: Kind;
  readonly topic: string;
  readonly created: string;
  readonly body: Body;
  readonly paths: readonly string[];
  readonly names: readonly string[];
  readonly provenance: Provenance;
  readonly scope: Scope;
  /** Fields of a published note that were not published with it. */
  readonly private_fields: readonly BodyField[];
  readonly author: {
    readonly user: string;
    readonly device: string;
    readonly name: string | null;
    readonly trust: TrustLevel;
    readonly verified: boolean;
  };
  readonly anchor: Placement & {
    /** The commit that was checked out when the note was written, with its subject and branch. */
    readonly written_on: string | null;
    readonly subject: string;
    readonly branch: string;
  };
  readonly freshness: "unknown";
  /** Other writers (`<user>` or `<user>/<device>`) that hold different text under this id. */
  readonly clashes: readonly string[];
}

/** What the index derives about a note. */
export interface Standing {
  readonly placement: Placement;
  readonly trust: TrustLevel;
  readonly otherUsers: readonly string[];
}

export function viewsOf(reader: Reader, notes: readonly IndexedNote[]): NoteView[] {
  const placements = placeNotes(reader.checkout, notes);
  const sharing = usersSharingIds(
    reader.index,
    notes.map(({ note }) => note.id),
  );
  return notes.flatMap((held, at) => {
    const placement = placements[at];
    const otherUsers = sharing.get(held.note.id)?.filter((user) => user !== held.user) ?? [];
    return placement ? [viewOf(held, { placement, trust: reader.trust.levelOf(held), otherUsers })] : [];
  });
}

export function viewOf(held: HeldNote, standing: Standing): NoteView {
  const { note, user, device, own } = held;
  const line = own ? (text: string): string => text : sanitiseLine;
  return {
    id: note.id,
    short_id: shortId(note.id),
    kind: note.kind,
    topic: line(note.topic),
    created: utcSeconds(note.created),
    body: own ? note.body : mapBody(note.body, sanitise),
    paths: note.anchor.paths.map(line),
    names: note.anchor.names.map(line),
    provenance: note.provenance,
    scope: held.scope,
    private_fields: held.privateFields,
    author: { user, device, name: sanitiseName(note.display) || null, trust: standing.trust, verified: false },
    anchor: {
      ...standing.placement,
      written_on: note.anchor.sha || null,
      subject: line(note.anchor.subject),
      branch: line(note.anchor.branch),
    },
    freshness: "unknown",
    clashes: [...standing.otherUsers, ...held.differingDevices.map((other) => `${user}/${other}`)],
  };
}

/** `Ana Lima (ff8d9819fc)`. A name is only a claim, so the id is always beside it. */
export function describeAuthor({ author }: NoteView): string {
  if (author.trust === "self") return "you";
  return author.name ? `${author.name} (${author.user})` : author.user;
}
