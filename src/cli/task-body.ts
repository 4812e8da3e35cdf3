import { resolve } from "node:path";
import { usageError } from "../platform/errors.ts";
import type { Context } from "./context.ts";
import { readInput } from "./draft-input.ts";

export interface BodyFlags {
  readonly body?: string;
  readonly bodyFile?: string;
}

/** `-` is stdin. */
export function readNamed({ cwd }: Context, file: string): Promise<string> {
  return readInput(file === "-" ? undefined : resolve(cwd, file));
}

export async function bodyFrom(context: Context, { body, bodyFile }: BodyFlags): Promise<string | undefined> {
  if (bodyFile === undefined) return body === "-" ? readNamed(context, body) : body;
  if (body === undefined) return readNamed(context, bodyFile);
  throw usageError("two-bodies", "--body cannot go with --body-file.", "Give one of them.");
}
