// Who wrote a note, where it belongs, and whether its code still stands.

import type { JSX } from "preact";
import { describeUpkeep } from "../../../api/notes/words.ts";
import type { LabelledNote, NoteInFull } from "../../../api/recall/browse/notes.ts";
import { plural } from "../../../platform/text.ts";
import { fullTime } from "../parts/age.tsx";
import { Icon } from "../parts/icon.tsx";
import { Fact } from "../parts/layout.tsx";
import { fileAddress, href, taskAddress } from "../route.ts";

const TRUST: Record<LabelledNote["author"]["trust"], string> = {
  self: "Written in this clone",
  trusted: "On your trust list",
  committer: "Has commits in this repository",
  untrusted: "Not among the writers whom you trust",
  impostor: "Not signed by this user's keys",
};

const PLACEMENTS: Record<LabelledNote["anchor"]["state"], string> = {
  exact: "On the commit that it was written for",
  rewritten: "Its change is now in another commit",
  branch: "Its change is only on another branch",
  pending: "Its change is not committed yet",
  orphaned: "Its change is nowhere in this clone",
  unknown: "This clone's history is shallow",
  unanchored: "Written before the first commit",
};

const FRESHNESSES: Record<LabelledNote["freshness"], string> = {
  unchanged: "The code is as it was",
  moved: "The code is the same, in another place",
  changed: "The code has been edited since",
  gone: "The code has been deleted",
  unknown: "There is nothing here to compare it with",
};

export function NoteFacts(note: NoteInFull): JSX.Element {
  const { author, anchor, freshness, now, record } = note;
  const written = placesOf(note.before ?? note);
  const present = placesOf(now);
  // Without typed lines, those that it has now are its change's, and only a path can differ.
  const isElsewhere = written.some(
    (was) => !present.some((is) => (was.line ? is.spelt === was.spelt : is.path === was.path)),
  );
  return (
    <dl class="facts">
      <Fact title="Author">
        <bdi>{note.byline}</bdi>
        <small>
          {note.provenance}, {fullTime(note.created)}
        </small>
      </Fact>
      <Fact title="Decision record">
        {record && (
          <a class="path" href={fileAddress(record.path)}>
            {record.path}
          </a>
        )}
        {record && <small>{record.status}</small>}
      </Fact>
      {!record && (
        <>
          <Fact title="Trust">
            <span class={`state ${author.trust}`}>{author.trust}</span>
            <small>{TRUST[author.trust]}</small>
            <small class={author.verified ? "good" : undefined}>
              {author.verified && <Icon name="signed" />}{" "}
              {author.verified ? "Signature verified" : "No verified signature"}
            </small>
          </Fact>
          <Fact title="Placement">
            <span class={`state ${anchor.state}`}>{anchor.state}</span>
            <small>
              {PLACEMENTS[anchor.state]}
              {anchor.state === "rewritten" && `, found by ${anchor.via}`}
            </small>
            <Commit {...anchor} />
            {anchor.branch && <small>Written on {anchor.branch}</small>}
          </Fact>
          <Fact title="Freshness">
            <span class={`state ${freshness}`}>{freshness}</span>
            <small>{FRESHNESSES[freshness]}</small>
          </Fact>
        </>
      )}
      <Fact title="Reverted by">{note.reverted_by && <span class="path">{note.reverted_by.slice(0, 10)}</span>}</Fact>
      <Fact title="Files">
        {present.map(({ path, line, spelt }) => (
          <a key={path} class="path" href={fileAddress(path, line)}>
            {spelt}
          </a>
        ))}
      </Fact>
      <Fact title="Written about">
        {isElsewhere &&
          written.map(({ path, spelt }) => (
            <p key={path} class="path">
              {spelt}
            </p>
          ))}
      </Fact>
      <Fact title="Confirmed">{note.confirmed && describeUpkeep(note.confirmed)}</Fact>
      <Fact title="Moved">{note.moved && describeUpkeep(note.moved)}</Fact>
      <Fact title="Retired">{note.retired && describeUpkeep(note.retired)}</Fact>
      <Related title="A record about" ids={note.upkeep_of ? [note.upkeep_of.note] : []} />
      <Related title="Superseded by" ids={note.superseded_by.filter((id) => id !== note.retired?.id)} />
      <Related
        title="Supersedes"
        ids={note.upkeep_of ? [] : note.supersedes.filter((id) => id !== note.vouched_for?.id)}
      />
      <Fact title="Task">{note.task && <a href={taskAddress(note.task)}>The task that it was decided for</a>}</Fact>
      <Fact title="Other text under this id">
        {note.clashes.map((writer) => (
          <a key={writer} class="path" href={href(`notes/${note.id}`, { user: writer.split("/")[0] })}>
            {writer}
          </a>
        ))}
      </Fact>
      <Fact title="Scope">{!record && (note.kept_private ? "kept private" : note.scope)}</Fact>
      <Fact title="Id">
        <span class="path">{note.id}</span>
      </Fact>
    </dl>
  );
}

function Commit({ commit, behind, via, subject }: LabelledNote["anchor"]): JSX.Element | null {
  if (commit === null) return null;
  const name = (
    <>
      <span class="path">{commit.slice(0, 7)}</span> {via === "commit" && subject}
    </>
  );
  if (behind === null) return <p>{name}</p>;
  return (
    <>
      <a href={href("history", { commit })}>{name}</a>
      <small>{behind === 0 ? "HEAD" : `${plural(behind, "commit")} behind HEAD`}</small>
    </>
  );
}

function placesOf({ paths, lines }: LabelledNote["now"]): { path: string; line?: number; spelt: string }[] {
  return paths.map((path) => {
    const ranges = lines.filter((range) => range.path === path);
    const numbers = ranges.map(({ start, end }) => (start === end ? start : `${start}-${end}`)).join(",");
    return { path, line: ranges[0]?.start, spelt: numbers ? `${path}:${numbers}` : path };
  });
}

function Related({ title, ids }: { title: string; ids: readonly string[] }): JSX.Element {
  return (
    <Fact title={title}>
      {ids.map((id) => (
        <a key={id} class="path" href={href(`notes/${id}`)}>
          {id.split("-")[1]}
        </a>
      ))}
    </Fact>
  );
}
