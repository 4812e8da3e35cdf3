// The viewer's tree of files, and its graph of dbt models.
import { listFolderOfTree, type Tally, type TreeEntry } from "../../../recall/browse/coverage.ts";
import { type GraphModel, modelGraph } from "../../../recall/browse/model-graph.ts";
import { type Page, pageOf } from "../../../recall/browse/pages.ts";
import type { ChangeWatch } from "./change-watch.ts";

export type { GraphModel, Tally, TreeEntry };

const PAGE = 200;

/** What lies in a folder, with how many notes each entry has. `only` keeps those with some, or with `stale` ones. */
export function files(
  watch: ChangeWatch,
  query: { folder?: string; only?: string; page: number },
): Promise<Page<TreeEntry>> {
  return watch.read(({ store }, survey) => {
    const entries = listFolderOfTree(store.repo, survey, query.folder ?? "");
    const wanted = entries.filter(({ notes, stale }) => (query.only === "stale" ? stale : notes) > 0 || !query.only);
    return pageOf(wanted, query.page, PAGE, (some) => some);
  });
}

export function models(watch: ChangeWatch): Promise<{ models: GraphModel[] }> {
  return watch.read((reader, survey) => ({ models: modelGraph(reader, survey) }));
}
