import type { JSX } from "preact";

const CIRCLE = "M14 8A6 6 0 1 1 2 8a6 6 0 0 1 12 0Z";

/** Strokes on a grid of 16. */
const PATHS = {
  history: "M8 1.5v4m0 5v4M10.5 8a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0Z",
  notes: "M3.5 2h9a1 1 0 0 1 1 1v10a1 1 0 0 1-1 1h-9a1 1 0 0 1-1-1V3a1 1 0 0 1 1-1Zm2 3.5h5M5.5 8h5m-5 2.5h3",
  files: "M2 4a1 1 0 0 1 1-1h3l1.5 2H13a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1H3a1 1 0 0 1-1-1Z",
  file: "M9 2H4.5a1 1 0 0 0-1 1v10a1 1 0 0 0 1 1h7a1 1 0 0 0 1-1V5.5Zm0 0v3.5h3.5",
  models: "M1.5 2.5h4v4h-4Zm0 7h4v4h-4Zm9-3.5h4v4h-4Zm-5-1.5C8.5 4.5 7.5 8 10.5 8c-3 0-2 3.5-5 3.5",
  tasks: `${CIRCLE}M5.5 8.2l1.8 1.8 3.2-3.7`,
  journal: `${CIRCLE}M8 4.8V8l2.2 1.4`,
  digest: "M3 2.5h10a1 1 0 0 1 1 1V10a1 1 0 0 1-1 1H7.5l-3 2.5V11H3a1 1 0 0 1-1-1V3.5a1 1 0 0 1 1-1Z",
  use: "M3 13.5v-5m5 5v-11m5 11V6",
  review: "M2 9.5 4 3h8l2 6.5V13H2Zm0 0h3.5l1 1.5h3l1-1.5H14",
  search: "M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0Zm-1.2 3.3 3.2 3.2",
  finding: "M6.2 14h3.6M6 11.5c0-1.8-2.3-2.5-2.3-5.3a4.3 4.3 0 0 1 8.6 0C12.3 9 10 9.7 10 11.5Z",
  change: "M8 2.5v7M4.5 6h7m-7 7h7",
  decision: "M8 14.5V9m0-5.5v-2m-5 2h8.5L14 6.25 11.5 9H3Z",
  rule: "M3 4h10M3 8h10M3 12h6",
  lock: "M4.5 7h7a1 1 0 0 1 1 1v5a1 1 0 0 1-1 1h-7a1 1 0 0 1-1-1V8a1 1 0 0 1 1-1Zm1 0V4.5a2.5 2.5 0 0 1 5 0V7",
  signed: "M8 1.8l5 1.8v4.2c0 3.2-2.2 5.3-5 6.4-2.8-1.1-5-3.2-5-6.4V3.6ZM5.8 8l1.6 1.6 2.8-3",
  warning: "M8 2.2l6.3 11.1H1.7ZM8 6.7v2.8m0 1.9v.1",
  blocked: `${CIRCLE}M3.8 3.8l8.4 8.4`,
  branch: "M4.5 2v12m0-3c0-3.5 7-1 7-5m1.8-1.8a1.8 1.8 0 1 1-3.6 0 1.8 1.8 0 0 1 3.6 0Z",
  tag: "M2.5 2.5h5l6.5 6.5-5 5-6.5-6.5Zm3 3v.1",
  edit: "M10.8 2.5l2.7 2.7-7.7 7.7-3.4.7.7-3.4Z",
  check: "M3 8.5l3.3 3.3L13 4.5",
  cross: "M4 4l8 8m0-8-8 8",
  play: "M5 3l8 5-8 5Z",
  chevron: "M6 3.5 10.5 8 6 12.5",
  copy: "M6 6h7.5v7.5H6Zm4 0V2.5H2.5V10H6",
  theme: `${CIRCLE}M8 2v12m0-9h5M8 8h6m-6 3h5`,
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
