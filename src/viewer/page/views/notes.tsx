import type { JSX } from "preact";
import { Filters } from "../parts/filters.tsx";
import { Heading } from "../parts/layout.tsx";
import { NoteList } from "../parts/note-list.tsx";
import type { Route } from "../route.ts";

export function NotesView({ params }: Route): JSX.Element {
  return (
    <div class="column">
      <Heading title="Notes" text={params.q?.trim() ? "Best match first." : "Yours and your team's, newest first."}>
        <Filters />
      </Heading>
      <NoteList params={params} />
    </div>
  );
}
