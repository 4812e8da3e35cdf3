// A question that one key answers. Enter answers nothing, so that a habit of pressing it cannot agree to the next.
import { emitKeypressEvents, type Key } from "node:readline";
import type { Output } from "./output.ts";

/** `cli/main.ts` knows Ctrl-C at a question by this name. */
function interrupted(): Error {
  return Object.assign(new Error("Interrupted."), { name: "ExitPromptError" });
}

/** `answers` has, for each key, what to show beside it. */
export function pressKey<Letter extends string>(
  out: Output,
  question: string,
  answers: ReadonlyMap<Letter, string>,
): Promise<Letter> {
  const { stdin } = process;
  emitKeypressEvents(stdin);
  // Before the question shows, or a quick answer would be echoed and held for a whole line.
  stdin.setRawMode?.(true);
  out.aside((style) => [
    [question && style.bold(question), ...[...answers].map(([key, text]) => `${style.cyan(`[${key}]`)} ${text}`)]
      .filter(Boolean)
      .join("  "),
  ]);
  return new Promise((resolve, reject) => {
    const finish = (letter?: Letter): void => {
      stdin.off("keypress", onKey).off("end", finish).setRawMode?.(false);
      stdin.pause();
      if (letter === undefined) reject(interrupted());
      else resolve(letter);
    };
    const onKey = (_text: unknown, { name, ctrl, meta }: Key = {}): void => {
      const letter = [...answers.keys()].find((key) => key === name);
      if (ctrl && (name === "c" || name === "d")) finish();
      else if (letter && !ctrl && !meta) finish(letter);
    };
    stdin.on("keypress", onKey).on("end", finish).resume();
  });
}
