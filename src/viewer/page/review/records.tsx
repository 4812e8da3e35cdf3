// What would leave, in the words of the command line's preview.
import type { JSX } from "preact";
import type { PreviewedFile, PublishPreview } from "../../../api/sharing/preview.ts";
import { type Emphasis, MASK, remarksOn, rowsOf } from "../../../api/sharing/review-words.ts";
import { stripInvisible } from "../../../platform/invisible.ts";
import { Words } from "../parts/messages.tsx";

export const PLAIN: Emphasis = { bold: String, yellow: String };

type Row = readonly [label: string, text: string];

/** Letter for letter, backticks and all, since these are the words that are agreed to. */
export function Rows({ rows }: { rows: readonly Row[] }): JSX.Element {
  const parts = (text: string): string[] => stripInvisible(text).split(new RegExp(`(${MASK.source})`));
  return (
    <dl class="rows">
      {rows.map(([label, text], row) => (
        <div key={row}>
          <dt>{label}</dt>
          <dd dir="auto">{parts(text).map((part, at) => (at % 2 ? <mark key={at}>{part}</mark> : part))}</dd>
        </div>
      ))}
    </dl>
  );
}

interface RecordProps {
  readonly file: PreviewedFile;
  readonly heading: string;
  readonly rows: readonly Row[];
  readonly remarks: readonly string[];
}

function Leaving({ file, heading, rows, remarks }: RecordProps): JSX.Element {
  const masked = file.masks.map(({ kind, field }) => `${kind} in ${field.replace(/^body\./, "")}`).join(", ");
  return (
    <div class="record">
      <small>{heading}</small>
      <Rows rows={rows} />
      {[...(masked ? [`Masked: ${masked}`] : []), ...remarks].map((remark) => (
        <p key={remark} class="caveat">
          <Words text={remark} />
        </p>
      ))}
      <details>
        <summary>The exact bytes</summary>
        <pre>{stripInvisible(file.content)}</pre>
      </details>
    </div>
  );
}

export function Records({ notes, tasks }: Pick<PublishPreview, "notes" | "tasks">): JSX.Element {
  return (
    <>
      {tasks.map((task) => (
        <Leaving key={task.path} file={task} heading={`task ${task.slug}`} rows={task.changes} remarks={[]} />
      ))}
      {notes.map((note) => (
        <Leaving
          key={note.id}
          file={note}
          heading={note.heading}
          rows={rowsOf(note)}
          remarks={[...remarksOn(note, PLAIN), ...(note.withholds_evidence ? ["Its evidence stays private."] : [])]}
        />
      ))}
    </>
  );
}
