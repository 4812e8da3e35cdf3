// Whether a command line runs what a rule's glob names. `*` is any text, and `?` any one character.
import { oneLine } from "../../platform/text.ts";
import { gitCallIn } from "./git-call.ts";
import { stepsOf } from "./steps.ts";

/** Gives a test for globs. Each step counts, with or without its wrappers, and may have more arguments than the glob. */
export function commandMatcher(line: string): (glob: string) => boolean {
  const forms = stepsOf(line).flatMap(({ words, typed }) => {
    const wrappers = typed.slice(0, Math.max(1, typed.length - words.length + 1));
    return [words, withoutGitOptions(words), ...wrappers.map((_word, at) => typed.slice(at))].map((form) =>
      form.join(" "),
    );
  });
  return (glob) => {
    const isWholeLine = /[|;&]/.test(glob);
    // The quotes around a command's words are gone, so the glob's go too.
    const pattern = oneLine(isWholeLine ? glob : glob.replace(/["']/g, ""));
    const texts = isWholeLine
      ? line
          .slice(0, 20_000)
          .split(/(?<=&&|;|\n)/)
          .map((_step, at, all) => all.slice(at, at + 8).join(""))
      : forms;
    return texts.some((text) => startsWithGlob(`${oneLine(text)} `, `${pattern} `));
  };
}

function withoutGitOptions(words: readonly string[]): readonly string[] {
  const call = gitCallIn(words);
  return call ? ["git", ...call.args] : words;
}

/** Piece by piece, so that no glob can make it backtrack. */
function startsWithGlob(text: string, glob: string): boolean {
  let at = 0;
  return glob.split("*").every((piece, number) => {
    const source = piece.replace(/[^\w ]/g, (mark) =>
      mark === "?" ? "." : `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
    const pattern = new RegExp(source, number === 0 ? "y" : "g");
    // After `git push *` the space that ends the glob may be the one before the star.
    pattern.lastIndex = piece === " " ? Math.max(0, at - 1) : at;
    const isFound = pattern.test(text);
    at = pattern.lastIndex;
    return isFound;
  });
}
