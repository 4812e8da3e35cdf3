// A file's text, with its reasons in the margin.
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { isStale } from "../../../api/notes/words.ts";
import type { FileWithReasons, Reason, Unshown } from "../../../api/recall/browse/files.ts";
import { sanitiseLine } from "../../../api/recall/words.ts";
import { plural } from "../../../platform/text.ts";
import { layOutMargin, MOST_TOGETHER } from "../margin-layout.ts";
import { CodeText } from "../parts/code-text.tsx";
import { Heading } from "../parts/layout.tsx";
import { Notice, Waiting, Words } from "../parts/messages.tsx";
import { addressOf, NoteCard } from "../parts/note-card.tsx";
import { NotesOnPath } from "../parts/note-list.tsx";
import { href, type Route } from "../route.ts";
import { useAnswer } from "../use-answer.ts";

const UNSHOWN: Record<Unshown, string> = {
  missing: "The work tree has no such file.",
  folder: "",
  link: "This is a link, or lies behind one, so its text is not shown.",
  untracked: "git does not track this file and no trusted note names it, so its text is not shown.",
  binary: "This file is not text.",
  large: "This file is over 1 MB, so its text is not shown.",
};

export function FileView({ item: path, params }: Route): JSX.Element {
  const reply = useAnswer("file", { path });
  const file = reply.answer;
  const parts = sanitiseLine(path).split("/");
  const hasNotes = useAnswer("overview").answer?.hasNotes;
  if (!file) return <Waiting {...reply} />;
  return (
    <>
      <nav class="crumbs path" aria-label="Folders">
        <a href={href("files")}>Files</a>
        {parts.slice(0, -1).map((name, at) => (
          <a key={at} href={href("files", { path: parts.slice(0, at + 1).join("/") })}>
            {name}
          </a>
        ))}
      </nav>
      <Heading title={parts.at(-1) ?? ""} text={file.unshown ? undefined : describe(file)}>
        {hasNotes && (
          <a class="filter" href={href("notes", { path })}>
            All its notes
          </a>
        )}
      </Heading>
      {file.unshown ? (
        <div class="column">
          {UNSHOWN[file.unshown] && <Notice text={UNSHOWN[file.unshown]} />}
          <NotesOnPath path={path} />
        </div>
      ) : (
        <Annotated file={file} line={params.line} />
      )}
    </>
  );
}

function describe({ reasons, isCut }: FileWithReasons): string {
  const count = (test: (note: Reason["note"]) => boolean): number => reasons.filter(({ note }) => test(note)).length;
  const counts = [
    [count(({ source, provenance }) => source === "note" && provenance !== "inferred"), "note", "notes"],
    [count(({ provenance }) => provenance === "inferred"), "commit's reason", "commits' reasons"],
    [count(({ source }) => source === "record"), "decision record", "decision records"],
  ] as const;
  const told = counts.flatMap(([many, one, other]) => (many > 0 ? plural(many, one, other) : [])).join(", ");
  const stale = count(({ freshness }) => isStale(freshness));
  if (told === "") return "No note, commit or decision record gives a reason for this file.";
  return `${told}${stale > 0 ? `; ${stale} stale` : ""}.${isCut ? " Older notes are left out." : ""}`;
}

/** From the weakest to the strongest, which is the one that a line shows. */
const TONES = ["", "told", "noted", "outdated"] as const;

function toneOf({ note }: Reason): number {
  return isStale(note.freshness) ? 3 : note.provenance === "inferred" ? 1 : 2;
}

/** The browser lays out only the stretches that are near the window. */
const LONGEST_STRETCH = 200;

function Annotated({
  file: { lines, reasons },
  line,
}: {
  file: FileWithReasons;
  line: string | undefined;
}): JSX.Element {
  const [active, setActive] = useState<Reason | undefined>(undefined);
  const { cards, mentions, starts, tones } = useMemo(() => {
    const layout = layOutMargin(reasons);
    const strongest = new Uint8Array(lines.length + 1);
    for (const reason of reasons.toSorted((a, b) => toneOf(a) - toneOf(b)))
      for (const { start, end } of reason.lines) strongest.fill(toneOf(reason), start, end + 1);
    const isCut = (number: number): boolean =>
      number % LONGEST_STRETCH === 1 || layout.cards.has(number) || layout.mentions.has(number);
    const cuts = lines.flatMap((_text, at) => (isCut(at + 1) ? at + 1 : []));
    return { ...layout, starts: cuts, tones: strongest };
  }, [lines, reasons]);
  useLayoutEffect(() => {
    const frame = requestAnimationFrame(() => document.getElementById(`L${line}`)?.scrollIntoView({ block: "center" }));
    return () => cancelAnimationFrame(frame);
  }, [line]);
  const whole = cards.get(0);
  return (
    <>
      {whole && (
        <section class="whole-file" aria-label="About the whole file">
          <Margin reasons={whole} onActive={setActive} />
        </section>
      )}
      <div class="annotated">
        {starts.map((start, at) => {
          const end = (starts[at + 1] ?? lines.length + 1) - 1;
          const [beside, mentioned] = [cards.get(start), mentions.get(start)];
          const lit = active?.lines.some((one) => one.start <= end && one.end >= start) ? active : undefined;
          return (
            <div key={start} class="stretch" style={{ containIntrinsicHeight: `auto ${(end - start + 1) * 21}px` }}>
              {beside && <Margin reasons={beside} onActive={setActive} />}
              {mentioned && <Mention reason={mentioned} onActive={setActive} />}
              <Lines lines={lines} tones={tones} start={start} end={end} lit={lit} asked={Number(line) || 0} />
            </div>
          );
        })}
      </div>
    </>
  );
}

interface LinesProps {
  readonly lines: readonly string[];
  readonly tones: Uint8Array;
  readonly start: number;
  readonly end: number;
  readonly lit: Reason | undefined;
  /** The line that the address names. */
  readonly asked: number;
}

function Lines({ lines, tones, start, end, lit, asked }: LinesProps): JSX.Element {
  // Pointing at a reason draws only its own stretches again.
  return useMemo(
    () => (
      <div class="code">
        {lines.slice(start - 1, end).map((text, at) => {
          const number = start + at;
          const isLit = lit?.lines.some((one) => one.start <= number && number <= one.end);
          return (
            <div
              key={number}
              id={`L${number}`}
              class={`line ${TONES[tones[number] ?? 0]} ${isLit ? "lit" : ""}`}
              data-number={number}
              aria-current={number === asked ? "location" : undefined}
            >
              <CodeText text={text} />
            </div>
          );
        })}
      </div>
    ),
    [lines, tones, start, end, lit, asked],
  );
}

interface MarginProps {
  readonly reasons: readonly Reason[];
  readonly onActive: (reason: Reason | undefined) => void;
}

function Margin({ reasons, onActive }: MarginProps): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const shown = isOpen ? reasons : reasons.slice(0, MOST_TOGETHER);
  return (
    <div class="margin">
      {shown.map((reason) => (
        <NoteCard
          key={`${reason.note.author.user}/${reason.note.id}`}
          note={reason.note}
          place={describeLines(reason)}
          onActive={(isActive) => onActive(isActive ? reason : undefined)}
        />
      ))}
      {reasons.length > MOST_TOGETHER && (
        <button type="button" class="more" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)} data-item>
          {isOpen ? "Fewer" : plural(reasons.length - shown.length, "more reason")}
        </button>
      )}
    </div>
  );
}

/** The keyboard reaches the reason by its card, which lights these lines too. */
function Mention({ reason, onActive }: Pick<MarginProps, "onActive"> & { reason: Reason }): JSX.Element {
  const { note } = reason;
  return (
    <a
      class="mention"
      href={addressOf(note)}
      title={note.body.why}
      tabIndex={-1}
      dir="auto"
      onPointerEnter={() => onActive(reason)}
      onPointerLeave={() => onActive(undefined)}
    >
      <Words text={note.body.summary ?? note.topic} />
    </a>
  );
}

function describeLines({ lines }: Reason): string {
  const spelt = lines.map(({ start, end }) => (start === end ? `${start}` : `${start}–${end}`));
  if (lines.length === 0) return "whole file";
  const word = /^\d+$/.test(spelt.join()) ? "line" : "lines";
  return `${word} ${spelt.slice(0, 2).join(", ")}${spelt.length > 2 ? ", …" : ""}`;
}
