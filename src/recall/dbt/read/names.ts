// What a name in one project's files means, by dbt's order of search.
import { groupBy, unique } from "../../../platform/lists.ts";
import type { Call } from "../calls.ts";
import type { Definition } from "./definitions.ts";
import { type Project, rootOf, withPackages } from "./projects.ts";

function keyOf(kind: Definition["kind"], source: string | undefined, name: string): string {
  return kind === "macro" ? `macro ${name}` : `${source ?? ""}.${name}`.toLowerCase();
}

export type Catalogue = ReadonlyMap<string, readonly Definition[]>;

/** A macro's form for one warehouse is also found under the name that is dispatched. */
export function catalogueOf(definitions: readonly Definition[]): Catalogue {
  const forms = definitions.filter(({ kind, name }) => kind === "macro" && name.includes("__"));
  const catalogue = groupBy(definitions, ({ kind, source, name }) => keyOf(kind, source, name));
  for (const [key, same] of groupBy(forms, ({ name }) => name.slice(name.indexOf("__")))) catalogue.set(key, same);
  return catalogue;
}

export class Names {
  readonly root: Project;
  readonly #visible: readonly Project[];

  /** `catalogues` hold what all projects define, and what only this one's manifest knows. */
  constructor(
    readonly project: Project,
    readonly all: readonly Project[],
    readonly catalogues: readonly Catalogue[],
  ) {
    this.root = rootOf(project, all);
    this.#visible = unique([this.root, project, ...withPackages(this.root)]);
  }

  /** Those that can be meant, the first in dbt's order first. A package that is named may be any project of the repository. */
  #inOrder(key: string, owner?: string, first?: Project): Definition[] {
    const mesh = owner ? this.all.filter(({ isInstalled }) => !isInstalled) : [];
    const order = [...(first ? [first] : []), ...this.#visible, undefined, ...mesh];
    return this.catalogues
      .flatMap((catalogue) => catalogue.get(key) ?? [])
      .filter((one) => order.includes(one.project) && (!owner || one.package === owner))
      .sort((a, b) => order.indexOf(a.project) - order.indexOf(b.project));
  }

  /** Several only where all but one must be disabled. */
  tables({ name, source, version, package: owner }: Call): Definition[] {
    const named = (one: string): Definition[] => {
      const found = this.#inOrder(keyOf("model", source, one), owner);
      const exact = found.filter((other) => other.name === one);
      return exact.length > 0 ? exact : found;
    };
    const all = named(name);
    if (version === undefined) return all.filter(({ isLatest }) => isLatest !== false);
    const ways = [
      all.filter((one) => one.version === version),
      named(`${name}_v${version}`),
      all.filter((one) => one.version === undefined),
    ];
    return ways.find(({ length }) => length > 0) ?? [];
  }

  /** `called` is as `namesCalledIn` gives it, and `from` is whose file calls it. A default form goes first. */
  macros(called: string, from: Project | undefined): Definition[] {
    if (called.startsWith("__")) {
      const isDefault = ({ name }: Definition): number => Number(name.startsWith("default__"));
      return this.#inOrder(called).sort((a, b) => isDefault(b) - isDefault(a));
    }
    const [name = "", owner] = called.split(".").reverse();
    return this.#inOrder(keyOf("macro", undefined, name), owner, from).slice(0, 1);
  }

  packageCalled(name: string): Project | undefined {
    return this.#visible.find((one) => one.name === name);
  }
}
