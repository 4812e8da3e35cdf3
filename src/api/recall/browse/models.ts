// The viewer's graph of dbt models, and the story of one.

import { type GraphModel, modelGraph } from "../../../recall/browse/model-graph.ts";
import { followLineage } from "../../../recall/dbt/follow.ts";
import { explain } from "../explain.ts";
import { lineageLines, storyHeading } from "../words.ts";
import type { ChangeWatch } from "./change-watch.ts";
import { type LabelledNote, labelled } from "./notes.ts";

export type { GraphModel };

export function models(watch: ChangeWatch): Promise<{ models: GraphModel[] }> {
  return watch.read((reader, survey) => {
    const lineage = followLineage(reader.store.repo, reader.index);
    // git ignores the manifest.
    watch.alsoWatch(lineage?.state.watched ?? []);
    return { models: lineage ? modelGraph(reader, survey, lineage) : [] };
  });
}

export interface ModelStory {
  /** What it is built from, in words. */
  readonly lineage: readonly string[];
  /** A note has a heading where that differs from the last one's. */
  readonly items: readonly { readonly heading: string | null; readonly note: LabelledNote }[];
  readonly hasMore: boolean;
}

const PAGE = 25;

/** What `explain` tells of a model. */
export async function model(watch: ChangeWatch, id: string, page: number): Promise<ModelStory> {
  const end = (page + 1) * PAGE;
  const story = await explain(watch.caller(), id, { limit: end + 1 });
  const headings = story.notes.map(storyHeading);
  const items = story.notes.map((view, at) => ({
    heading: headings[at] === headings[at - 1] ? null : storyHeading(view),
    note: labelled(view),
  }));
  return { lineage: lineageLines(story), items: items.slice(end - PAGE, end), hasMore: items.length > end };
}
