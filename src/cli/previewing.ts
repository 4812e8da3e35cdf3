import type { PublishPreview } from "../api/sharing/preview.ts";
import type { Context } from "./context.ts";
import { previewLines } from "./render/preview.ts";

export function showPreview({ out }: Context, preview: PublishPreview, { raw }: { raw?: boolean }): void {
  out.say((style) => previewLines(preview, { style, width: out.width, raw }));
  for (const warning of preview.warnings) out.notice(warning);
}
