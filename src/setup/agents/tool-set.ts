// Which MCP tools a clone starts with. Rules files may name any tool that an agent has had there, or that worklog had.
import fs from "node:fs";
import { join } from "node:path";
import type { Store } from "../../store/store.ts";
import { bytesOnDisk } from "../files/file-changes.ts";
import type { Slot } from "./slots.ts";

export function firstToolSet({ repo, config }: Store, slots: readonly Slot[]): "core" | "all" {
  const texts = slots.flatMap(({ what, local }) => (what === "mcp" ? String(bytesOnDisk(local.path)) : []));
  const hadAll = texts.some((text) => /logbook[^}]*"mcp"\s*\]/.test(text));
  const hasWorklog = fs.existsSync(join(repo.root, ".worklog"));
  return config.push_with_git !== undefined || hadAll || hasWorklog ? "all" : "core";
}
