import type { FunctionComponent, JSX } from "preact";
import { COMMAND, IS_REVIEW, liveness } from "./live.ts";
import { Icon, type IconName } from "./parts/icon.tsx";
import { Empty, Notice } from "./parts/messages.tsx";
import { TopBar } from "./parts/top-bar.tsx";
import { BASE, href, type Route, route } from "./route.ts";
import { useAnswer } from "./use-answer.ts";
import { DigestView } from "./views/digest.tsx";
import { FileView } from "./views/file.tsx";
import { FilesView } from "./views/files.tsx";
import { FirstStep } from "./views/first-step.tsx";
import { HistoryView } from "./views/history.tsx";
import { JournalView } from "./views/journal.tsx";
import { ModelsView } from "./views/models.tsx";
import { NoteView } from "./views/note.tsx";
import { NotesView } from "./views/notes.tsx";
import { ReviewView } from "./views/review.tsx";
import { TaskView } from "./views/task.tsx";
import { TasksView } from "./views/tasks.tsx";
import { UseView } from "./views/use.tsx";

interface View {
  readonly name: IconName;
  readonly title: string;
  readonly list: FunctionComponent<Route>;
  readonly item?: FunctionComponent<Route>;
}

const VIEWS: readonly View[] = [
  { name: "history", title: "History", list: HistoryView },
  { name: "notes", title: "Notes", list: NotesView, item: NoteView },
  { name: "files", title: "Files", list: FilesView, item: FileView },
  { name: "models", title: "Models", list: ModelsView },
  { name: "tasks", title: "Tasks", list: TasksView, item: TaskView },
  { name: "journal", title: "Journal", list: JournalView },
  { name: "digest", title: "Digest", list: DigestView },
  { name: "use", title: "Use", list: UseView },
  ...(IS_REVIEW ? [{ name: "review", title: "Review", list: ReviewView } as const] : []),
];

export function App(): JSX.Element {
  const here = route.use();
  const { answer: overview } = useAnswer("overview");
  const view = VIEWS.find(({ name }) => name === here.view);
  const Item = here.item ? view?.item : undefined;
  const isWholeList = !Item && Object.keys(here.params).length === 0;
  const isBare = overview?.hasNotes === false && isWholeList && (view?.name === "history" || view?.name === "notes");
  return (
    <>
      <div class="sidebar">
        <a class="brand" href={href("")}>
          <img src={`${BASE}/icon.svg`} alt="" width="26" height="26" />
          <span>Logbook</span>
        </a>
        <nav aria-label="Views">
          {VIEWS.map(({ name, title }, at) => (
            <a key={name} href={href(name)} aria-label={title} aria-current={name === view?.name ? "page" : undefined}>
              <Icon name={name} />
              <span>{title}</span>
              <kbd>{at + 1}</kbd>
            </a>
          ))}
        </nav>
        <p class="key-help">
          <kbd>j</kbd> <kbd>k</kbd> move <kbd>↵</kbd> open
        </p>
      </div>
      <TopBar overview={overview} />
      <main>
        <Warnings warning={overview?.warning} />
        {isBare && <FirstStep {...overview} />}
        {Item && <Item key={here.item} {...here} />}
        {view && !Item && <view.list {...here} />}
        {!view && <Empty icon="search" title="There is no such view" text="Choose one from the menu." />}
      </main>
    </>
  );
}

function Warnings({ warning }: { warning?: string | null }): JSX.Element {
  const { isLost } = liveness.use();
  return (
    <>
      {isLost && <Notice text={`The viewer does not answer, so this may be out of date. Run ${COMMAND} again.`} />}
      {warning && <Notice text={warning} />}
    </>
  );
}
