import type { JSX } from "preact";
import { KINDS } from "../../../api/notes/words.ts";
import { go, href, type Params, route } from "../route.ts";
import { useAnswer } from "../use-answer.ts";
import { Icon } from "./icon.tsx";

type Choice = readonly [value: string, label: string];

const capitalised = (word: string): Choice => [word, word.charAt(0).toUpperCase() + word.slice(1)];

const FRESHNESS_CHOICES: readonly Choice[] = [
  ["stale", "Stale or unplaced"],
  ...["unchanged", "moved", "changed", "gone", "unknown"].map(capitalised),
];

/** The filters that only a link or the address can set, and that a chip takes away. */
const CHIPS: Readonly<Record<string, (value: string) => string>> = {
  commit: (value) =>
    value === "none" ? "Not in this history" : `Commit ${value.replace(/^([\da-f]{7})[\da-f]+$/, "$1")}`,
  path: (value) => value,
  since: (value) => `Since ${value}`,
  until: (value) => `Until ${value}`,
};

export function Filters(): JSX.Element {
  const { view, params } = route.use();
  const authors = useAnswer("overview").answer?.authors.map(({ user, label }): Choice => [user, label]) ?? [];
  const changed = (change: Params): string => href(view, { ...params, ...change });
  const menu = (name: string, choices: readonly Choice[]): JSX.Element => {
    const value = params[name] ?? "";
    const typed: Choice[] = value && !choices.some(([known]) => known === value) ? [[value, value]] : [];
    return (
      <select
        class={value ? "filter chosen" : "filter"}
        aria-label={capitalised(name)[1]}
        value={value}
        onChange={({ currentTarget }) => go(changed({ [name]: currentTarget.value }))}
      >
        <option value="">Any {name}</option>
        {[...choices, ...typed].map(([choice, label]) => (
          <option key={choice} value={choice}>
            {label}
          </option>
        ))}
      </select>
    );
  };
  return (
    <div class="filters">
      {menu("kind", KINDS.map(capitalised))}
      {menu("author", authors)}
      {menu("scope", ["shared", "private"].map(capitalised))}
      {menu("freshness", FRESHNESS_CHOICES)}
      {Object.entries(CHIPS).map(
        ([name, describe]) =>
          params[name] && (
            <a key={name} class="filter chosen" title="Remove this filter" href={changed({ [name]: undefined })}>
              <span class="name">{describe(params[name])}</span>
              <Icon name="cross" />
            </a>
          ),
      )}
    </div>
  );
}
