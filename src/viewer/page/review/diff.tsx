import type { JSX } from "preact";
import type { DiffLine, NoteDiff } from "../../../api/recall/browse/review.ts";
import { plural } from "../../../platform/text.ts";
import { CodeText } from "../parts/code-text.tsx";
import { fileAddress } from "../route.ts";

const LOOKS: Record<DiffLine["sign"], string> = { "+": "added", "-": "removed", "=": "noted", " ": "" };

export function Diff({ of, commit, files, moreFiles }: NoteDiff): JSX.Element {
  const name = commit?.slice(0, 7);
  const titles = {
    commit: `The change in ${name}`,
    uncommitted: "Not committed yet",
    since: `What has changed since ${name}`,
    present: "The code as it stands",
  };
  return (
    <div class="diff">
      <small>{titles[of]}</small>
      {files.map(({ path, hunks, omitted }) => (
        <div key={path} class="diff-file">
          <a class="path" href={fileAddress(path)}>
            {path}
          </a>
          {hunks.map((hunk, at) => (
            <div key={at} class="code">
              {hunk.map(({ sign, number, text }, row) => (
                <div key={row} class={`line ${LOOKS[sign]}`} data-number={number ?? ""}>
                  <CodeText text={text} sign={sign === "=" ? " " : sign} />
                </div>
              ))}
            </div>
          ))}
          {omitted > 0 && <small>And {plural(omitted, "more line")}.</small>}
        </div>
      ))}
      {moreFiles > 0 && <small>And {plural(moreFiles, "more file")}.</small>}
    </div>
  );
}
