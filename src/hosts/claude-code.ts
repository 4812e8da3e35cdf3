import * as z from "zod/mini";
import type { HookEvent, Host } from "./host.ts";

const optionalText = z.catch(z.optional(z.string()), undefined);

const payloadSchema = z.object({
  session_id: optionalText,
  prompt_id: z.catch(z.optional(z.string().check(z.regex(/^[\w-]{1,80}$/))), undefined),
  cwd: optionalText,
  source: optionalText,
  prompt: optionalText,
  tool_input: z.catch(z.optional(z.object({ file_path: optionalText })), undefined),
});

export const claudeCode: Host = {
  name: "claude-code",
  title: "Claude Code",
  settingsFile: ".claude/settings.local.json",
  hooks: [
    { event: "SessionStart" },
    { event: "UserPromptSubmit" },
    { event: "PreToolUse", matcher: "Edit|Write|MultiEdit", optional: true },
  ],

  readEvent(event, payload): HookEvent | undefined {
    const { data } = payloadSchema.safeParse(payload);
    if (!data) return undefined;
    const base = { session: data.session_id, cwd: data.cwd, prompt: "", files: [], isStart: false, forgets: false };
    switch (event) {
      case "SessionStart":
        return { ...base, isStart: true, forgets: data.source === "compact" || data.source === "clear" };
      case "UserPromptSubmit":
        // Nobody typed a notification: it reports a background job.
        if (!data.prompt || data.prompt.startsWith("<task-notification>")) return undefined;
        return { ...base, prompt: data.prompt, eventId: data.prompt_id };
      case "PreToolUse":
        return data.tool_input?.file_path ? { ...base, files: [data.tool_input.file_path] } : undefined;
      default:
        return undefined;
    }
  },

  reply: (hookEventName, additionalContext) =>
    JSON.stringify({ hookSpecificOutput: { hookEventName, additionalContext } }),
};
