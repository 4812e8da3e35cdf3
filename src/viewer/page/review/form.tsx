// The fields for editing, moving or retiring an item.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { KINDS, WRITTEN_FIELDS } from "../../../api/notes/words.ts";
import type { ReviewItem } from "../../../api/sharing/review-queue.ts";
import type { Answers } from "../../routes.ts";
import { FIELD_TITLES } from "../parts/note-card.tsx";
import { href } from "../route.ts";
import { ask, type Reply } from "../use-answer.ts";
import { forms, type OpenForm, put } from "./sitting.ts";

export async function formFor(item: ReviewItem, choice: OpenForm["choice"]): Promise<Reply<OpenForm>> {
  const opened = (first: OpenForm["first"], before?: OpenForm["before"]): Reply<OpenForm> => ({
    answer: { choice, first, values: first, before },
  });
  if (choice !== "edit") return opened(choice === "move" ? { paths: "" } : { why: "" });
  const { answer, failure } = await ask<Answers["draft"]>(href("api/draft", { id: item.id }));
  if (failure) return { failure };
  const { form, draft = {} } = answer ?? {};
  if (form) return opened({ text: form.text }, form.fields);
  if (item.type === "upkeep") return opened({ why: draft.why ?? "" });
  const fields = WRITTEN_FIELDS.filter((field) => field !== "on_command" || draft.kind === "rule");
  const texts = Object.fromEntries(fields.map((field) => [field, draft[field] ?? ""]));
  return opened({ ...texts, kind: draft.kind ?? "", topic: draft.topic ?? "", paths: draft.paths?.join("\n") ?? "" });
}

/** Of a note's fields only those that were changed, so that an edit from elsewhere to another one stands. */
export function valuesOf({ choice, first, values, before }: OpenForm): OpenForm["values"] {
  if (choice !== "edit" || before) return values;
  return Object.fromEntries(Object.entries(values).filter(([name, value]) => value !== first[name]));
}

const LABELS: Readonly<Record<OpenForm["choice"], Readonly<Record<string, string>>>> = {
  edit: { ...FIELD_TITLES, kind: "Kind", topic: "Topic", paths: "Files, one on each line", text: "The task" },
  move: { paths: "Its files now, one on each line, such as src/a.ts:10-12" },
  retire: { why: "Why does it no longer hold?" },
};

const VERBS = { edit: "Save", move: "Move it", retire: "Retire it" };

interface FormProps {
  readonly id: string;
  readonly form: OpenForm;
  readonly onSubmit: () => void;
  readonly onCancel: () => void;
}

export function Form({ id, form, onSubmit, onCancel }: FormProps): JSX.Element {
  const box = useRef<HTMLFormElement>(null);
  // Not when its card only comes back into view.
  useLayoutEffect(() => {
    if (form.values === form.first) box.current?.querySelector("textarea")?.focus();
  }, []);
  const type = (name: string, value: string): void =>
    put(forms, id, { ...form, values: { ...form.values, [name]: value } });
  return (
    <form
      ref={box}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
      onKeyDown={({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && onSubmit()}
    >
      {Object.entries(form.values).map(([name, value]) => (
        <div key={name}>
          <label for={`${id}-${name}`}>{LABELS[form.choice][name]}</label>
          {name === "kind" ? (
            <select
              id={`${id}-${name}`}
              value={value}
              onChange={({ currentTarget }) => type(name, currentTarget.value)}
            >
              {KINDS.map((kind) => (
                <option key={kind}>{kind}</option>
              ))}
            </select>
          ) : (
            <textarea
              id={`${id}-${name}`}
              rows={name === "text" ? 16 : 2}
              dir="auto"
              value={value}
              onInput={({ currentTarget }) => type(name, currentTarget.value)}
            />
          )}
        </div>
      ))}
      <div class="choices">
        <button type="submit" class="button chief">
          {VERBS[form.choice]} <kbd>Ctrl ↵</kbd>
        </button>
        <button type="button" class="button" onClick={onCancel}>
          Cancel
        </button>
      </div>
    </form>
  );
}
