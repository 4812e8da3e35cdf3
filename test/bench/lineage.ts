// Compares the parents that are found without a manifest against those in one that dbt wrote.
// npm run bench:lineage -- <a clone> <the project's folder in it>=<its manifest, kept outside the project>...
import fs from "node:fs";
import { posix } from "node:path";
import { openRepository } from "../../src/git/repository.ts";
import { allNodes } from "../../src/index/lineage.ts";
import { openIndexInMemory } from "../../src/index/open.ts";
import { followLineage } from "../../src/recall/dbt/follow.ts";

const [clone, ...pairs] = process.argv.slice(2);
const repo = openRepository(clone, true);
const index = await openIndexInMemory();
const started = performance.now();
const lineage = followLineage(repo, index);
if (!lineage) throw new Error(`${clone} has no dbt project.`);
const seconds = ((performance.now() - started) / 1000).toFixed(1);
const nodes = allNodes(lineage);
const byId = new Map(nodes.map((node) => [node.id, node]));
const models = nodes.filter(({ kind, project }) => project && (kind === "model" || kind === "snapshot"));
const count = (holds: (model: (typeof models)[number]) => boolean) => models.filter(holds).length;
console.log(
  `${models.length} models in ${seconds} s and ${Math.round(process.resourceUsage().maxRSS / 1024)} MB;`,
  `${count(({ parents }) => parents.length === 0)} have no parent, and ${count(({ unknown }) => unknown.length > 0)} an unknown one`,
);
for (const fault of lineage.state.faults) console.log(fault);

for (const [folder, path] of pairs.map((pair) => pair.split("="))) {
  if (fs.existsSync(posix.join(repo.root, folder, "target/manifest.json")))
    throw new Error(`Move ${folder}/target away.`);
  const manifest = JSON.parse(fs.readFileSync(path, "utf8"));
  const nameOf = (id: string) => {
    const { name, source_name, version } = manifest.nodes[id] ?? manifest.sources[id];
    return source_name ? `${source_name}.${name}` : version ? `${name}_v${version}` : name;
  };
  const tally = { models: 0, edges: 0, missed: 0, invented: 0 };
  for (const id of Object.keys(manifest.nodes).filter((key) => /^(?:model|snapshot)\./.test(key))) {
    const { original_file_path: file, package_name: owner, depends_on } = manifest.nodes[id];
    const namesakes = models.filter(({ name, path }) => name === nameOf(id) && path?.endsWith(file));
    const ours = namesakes.find(({ project }) => project === folder) ?? namesakes[0];
    if (!ours && owner !== manifest.metadata.project_name) continue;
    const wanted = new Set<string>(depends_on.nodes.filter((other: string) => other !== id).map(nameOf));
    const found = new Set(ours?.parents.map((parent) => byId.get(parent)?.name ?? parent));
    const missed = [...wanted].filter((name) => !found.has(name));
    const invented = [...found].filter((name) => !wanted.has(name));
    tally.models++;
    tally.edges += wanted.size;
    tally.missed += missed.length;
    tally.invented += invented.length;
    if (missed.length + invented.length > 0)
      console.log(JSON.stringify({ file, missed, invented, unknown: ours?.unknown }));
  }
  console.log(folder, tally, `${(100 - (100 * tally.missed) / tally.edges).toFixed(2)}% found`);
}
