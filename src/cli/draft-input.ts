// Gathers a draft from flags, a file, stdin or the editor. Text that exists nowhere else is kept if it is refused.

import fs from "node:fs";
import { resolve } from "node:path";
import type { DraftFile } from "../api/draft-file.ts";
import { LIMITS } from "../api/limits.ts";
import type { Draft } from "../api/notes/words.ts";
import { asLogbookError, errorMessage, LogbookError, usageError } from "../platform/errors.ts";
import { decodeText, shellWord } from "../platform/text.ts";
import type { Context } from "./context.ts";

export type DraftFlags = Omit<Draft, "ruled_out"> & {
  readonly ruledOut?: string;
  readonly onCommand?: string;
  readonly input?: string;
  readonly fromStdin?: boolean;
};

export interface DraftUse<Result> {
  /** The command that would take the kept text again. */
  readonly command: string;
  /** What the editor starts from; undefined if the flags say enough. */
  readonly editing: Draft | undefined;
  use(draft: Draft): Result | Promise<Result>;
}

export async function withDraft<Result>(
  context: Context,
  file: DraftFile,
  flags: DraftFlags,
  user: DraftUse<Result>,
): Promise<Result> {
  const { input, fromStdin, ruledOut, onCommand, ...rest } = flags;
  const given: Draft = {
    ...rest,
    ...(ruledOut === undefined ? {} : { ruled_out: ruledOut }),
    ...(onCommand === undefined ? {} : { on_command: onCommand }),
  };
  if (fromStdin && (input === "-" || given.summary !== undefined)) {
    throw usageError("two-summaries", "--from-stdin cannot go with --summary or --input -.", "Give one of them.");
  }
  let unsaved: string | undefined;
  try {
    let draft = given;
    if (input !== undefined) {
      const text = await readInput(input === "-" ? undefined : resolve(context.cwd, input));
      if (input === "-") unsaved = text;
      const { parseDraftFile } = await import("../api/notes/draft-text.ts");
      draft = { ...parseDraftFile(text, input === "-" ? "stdin" : input), ...given };
    }
    if (fromStdin) {
      draft = { ...draft, summary: await readInput(undefined) };
      if (draft.summary?.trim()) unsaved = JSON.stringify(draft, null, 2);
    } else if (input === undefined && user.editing && context.interactive) {
      const { draftTemplate, editedAsYaml, parseEditedDraft } = await import("../api/notes/draft-text.ts");
      const template = draftTemplate({ ...user.editing, ...given });
      const edited = file.edit(template);
      const yaml = editedAsYaml(edited.text);
      if (edited.text !== template) unsaved = yaml;
      if (!edited.ok)
        throw new LogbookError("editor-failed", "The editor ended with an error.", { hint: "Check $EDITOR." });
      draft = { ...given, ...parseEditedDraft(yaml) };
    }
    return await user.use(draft);
  } catch (error) {
    if (!unsaved?.trim() || !(error instanceof LogbookError)) throw error;
    file.keep(unsaved);
    const { code, message, hint, exit } = asLogbookError(error);
    const again = `Your text is kept. Mend it, then run: ${user.command} --input ${shellWord(file.path)}`;
    throw new LogbookError(code, message, { hint: `${hint}\n${again}`, exit });
  }
}

/** A file, or stdin. It stops reading at the limit. */
export async function readInput(path: string | undefined): Promise<string> {
  const name = path ?? "stdin";
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path ? fs.createReadStream(path) : process.stdin) {
      size += chunk.length;
      if (size > LIMITS.inputBytes) break;
      chunks.push(chunk);
    }
  } catch (error) {
    throw new LogbookError("bad-input", `${name} cannot be read: ${errorMessage(error)}`, {
      hint: "Give a file, or - for stdin.",
    });
  }
  if (size <= LIMITS.inputBytes) return decodeText(Buffer.concat(chunks), name);
  throw new LogbookError(
    "too-large",
    `${name} is over 1 MiB; the limit for a note is 32 KiB, and for a task's body 48 KiB.`,
    {
      hint: "Give only the text itself.",
    },
  );
}
