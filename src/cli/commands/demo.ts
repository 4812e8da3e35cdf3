import { resolve } from "node:path";
import { runDemo } from "../../demo/demo.ts";
import type { Beat } from "../../demo/stage.ts";
import { EXIT } from "../../platform/errors.ts";
import { plural } from "../../platform/text.ts";
import type { Context } from "../context.ts";
import { wrap } from "../render/layout.ts";
import type { Style } from "../style.ts";

export function run({ out, launcher, cwd }: Context, { dir }: { dir?: string }): void {
  const width = Math.min(out.width, 100);
  const tell = (beat: Beat): void => (out.wantsJson ? undefined : out.say((style) => linesOf(beat, style, width)));
  const folder = dir === undefined ? undefined : resolve(cwd, dir);
  const claims = runDemo({ launcher, folder, tell });
  const failed = claims.filter(({ holds }) => !holds).length;
  const lines = (style: Style): string[] => [
    "",
    failed > 0
      ? style.red(`${failed} of ${plural(claims.length, "claim")} did not hold.`)
      : style.green(`All ${claims.length} claims held.`),
    folder ? `The clones are in ${folder}.` : "To try it yourself, run `logbook init` in a repository of yours.",
  ];
  out.result({ ok: failed === 0, claims, dir: folder ?? null }, lines, failed > 0 ? EXIT.failed : EXIT.done);
}

function linesOf(beat: Beat, style: Style, width: number): string[] {
  const indented = (text: string, indent: string): string[] =>
    text.split("\n").flatMap((line) => wrap(line, width - indent.length).map((piece) => indent + piece));
  switch (beat.type) {
    case "scene":
      return ["", style.bold(beat.title), ...indented(beat.text, ""), ""];
    case "command":
      return [`  ${style.cyan(`${beat.who} $`)} ${beat.line}`];
    case "output":
      return indented(beat.text, "    │ ").map(style.dim);
    case "claim":
      return [`  ${beat.holds ? style.green("✓") : style.red("✗")} ${beat.text}`];
  }
}
