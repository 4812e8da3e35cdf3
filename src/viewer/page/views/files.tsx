import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { TreeEntry } from "../../../api/recall/browse/files.ts";
import { Tallies, TallyLegend } from "../parts/badges.tsx";
import { Icon } from "../parts/icon.tsx";
import { Heading } from "../parts/layout.tsx";
import { Empty } from "../parts/messages.tsx";
import { NotesOnPath } from "../parts/note-list.tsx";
import { Paged } from "../parts/paged.tsx";
import { fileAddress, href, type Route, route } from "../route.ts";
import { sharedValue } from "../shared-value.ts";

const CHOICES = [
  [undefined, "All files"],
  ["noted", "With notes"],
  ["stale", "With stale notes"],
] as const;

const openFolders = sharedValue<ReadonlySet<string>>(new Set());

function openDownTo(path: string): void {
  const folders = path.split("/").map((_, at, parts) => parts.slice(0, at + 1).join("/"));
  openFolders.set(new Set([...openFolders.get(), ...folders]));
}

function toggle(folder: string): void {
  const open = new Set(openFolders.get());
  if (!open.delete(folder)) open.add(folder);
  openFolders.set(open);
}

export function FilesView({ params }: Route): JSX.Element {
  const { path, only } = params;
  useLayoutEffect(() => openDownTo(path ?? ""), [path]);
  return (
    <div class="wide">
      <Heading title="Files" text="Where reasons exist, and where the code has moved on from them.">
        <div class="filters">
          {CHOICES.map(([choice, label]) => (
            <a
              key={label}
              class={choice === only ? "filter chosen" : "filter"}
              href={href("files", { path, only: choice })}
            >
              {label}
            </a>
          ))}
        </div>
      </Heading>
      <div class="split">
        <div class="panel tree" data-pane="chief">
          <Folder folder="" />
        </div>
        {path ? (
          <NotesOnPath path={path} freshness={only === "stale" ? only : undefined} />
        ) : (
          <Empty
            icon="files"
            title="Choose a file or a folder"
            text="A file opens with its reasons in the margin. A note is stale once its code is edited or deleted."
          >
            <TallyLegend />
          </Empty>
        )}
      </div>
    </div>
  );
}

function Folder({ folder }: { folder: string }): JSX.Element {
  return (
    <Paged name="files" params={{ folder, only: route.use().params.only }}>
      {({ items, total }) =>
        total === 0 ? <p class="count">No such files.</p> : items.map((entry) => <Entry key={entry.path} {...entry} />)
      }
    </Paged>
  );
}

function Entry(entry: TreeEntry): JSX.Element {
  const { path, name, isFolder, isMissing } = entry;
  const { params } = route.use();
  const isOpen = openFolders.use().has(path) && isFolder;
  return (
    <>
      <div class={`entry ${entry.notes > 0 ? "noted" : ""} ${path === params.path ? "current" : ""}`}>
        {isFolder && (
          <button type="button" aria-label={`Contents of ${name}`} aria-expanded={isOpen} onClick={() => toggle(path)}>
            <Icon name="chevron" />
          </button>
        )}
        <a
          href={isFolder || isMissing ? href("files", { ...params, path }) : fileAddress(path)}
          aria-current={path === params.path}
          data-item
        >
          <Icon name={isFolder ? "files" : "file"} />
          <span class={isMissing ? "name struck" : "name"} title={isMissing ? "Not in the work tree" : name}>
            {name}
          </span>
          <Tallies {...entry} />
        </a>
      </div>
      {isOpen && (
        <div class="children">
          <Folder folder={path} />
        </div>
      )}
    </>
  );
}
