// The `case` arms that bash and zsh read alike.
import { shellWord } from "../../platform/text.ts";
import { type Outline, offerText } from "./outline.ts";

/** A pattern for the path of any command. */
export function anyCommand(outlines: readonly Outline[]): string {
  return outlines.map(({ path }) => shellWord(path)).join("|");
}

/** For `<path> <flag>`, they set `offer` to what the flag's value may be. */
export function valueArms(outlines: readonly Outline[]): string {
  const arms = outlines.flatMap(({ path, flags }) =>
    flags.flatMap(({ names, offer }) => {
      if (offer === undefined || names.includes("-C")) return [];
      const pattern = names.map((name) => shellWord(`${path} ${name}`)).join("|");
      return `    ${pattern}) offer=${shellWord(offerText(offer))} ;;`;
    }),
  );
  return ["    *' -C') offer=@folders ;;", ...arms].join("\n");
}
