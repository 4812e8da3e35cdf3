import type { JSX } from "preact";
import type { Overview } from "../../../api/recall/browse/overview.ts";
import { liveness } from "../live.ts";
import { go, href, route } from "../route.ts";
import { switchTheme } from "../theme.ts";
import { useTyped } from "../use-typed.ts";
import { Icon } from "./icon.tsx";

export function TopBar({ overview }: { overview: Overview | undefined }): JSX.Element {
  return (
    <header class="top-bar">
      <p class="place">
        <strong>{overview?.name}</strong>
        {overview && (
          <span class="chip">
            <Icon name="branch" />
            {overview.branch ?? "detached HEAD"}
          </span>
        )}
      </p>
      <Liveness />
      <Search />
      <button type="button" class="icon-button" aria-label="Switch theme" title="Switch theme" onClick={switchTheme}>
        <Icon name="theme" />
      </button>
    </header>
  );
}

function Search(): JSX.Element {
  const [text, type] = useTyped(route.use().params.q ?? "", (q) => {
    const { view, item, params } = route.get();
    const isThere = view === "notes" && !item;
    const kept = isThere || view === "history" ? params : {};
    go(href("notes", { ...kept, q }), { replace: isThere && params.q !== undefined });
  });
  return (
    <label class="search">
      <Icon name="search" />
      <input
        id="search"
        type="search"
        aria-label="Search notes"
        placeholder="Search notes"
        autocomplete="off"
        maxLength={500}
        value={text}
        onInput={({ currentTarget }) => type(currentTarget.value)}
      />
      <kbd>/</kbd>
    </label>
  );
}

function Liveness(): JSX.Element {
  const { isLost, seen, total } = liveness.use();
  if (isLost) return <p class="liveness lost">Stopped</p>;
  if (seen === total) return <p class="liveness">Live</p>;
  return (
    <p class="liveness busy" title="Counts, and the freshness filter, cover the notes that have been placed so far">
      Placing notes {Math.floor((100 * seen) / total)}%
    </p>
  );
}
