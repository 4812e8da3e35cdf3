// What the hosts that load a module of ours have in common. The module holds no logic, so it need not change when Logbook does.
import { beforeCommandEvent, type Happening, promptEvent } from "./events.ts";
import { fieldsOf, flag, text } from "./fields.ts";
import { HOOK_SECONDS, type Launch } from "./wiring.ts";

/** The start of such a module. Its `hook` never fails. */
export function pluginHead({ argv }: Launch, host: string): string {
  return `// Written by \`logbook setup\`. It passes events to \`logbook hook ${host} <event>\`.
import { execFile } from "node:child_process";

const LOGBOOK = ${JSON.stringify(argv)};

const hook = (event, payload) =>
  new Promise((resolve) => {
    const args = [...LOGBOOK.slice(1), "hook", "${host}", event];
    const options = { cwd: payload.cwd, timeout: ${HOOK_SECONDS * 1000}, windowsHide: true };
    const child = execFile(LOGBOOK[0], args, options, (_error, stdout) => resolve(stdout));
    child.stdin.on("error", () => {}).end(JSON.stringify(payload));
  })
    .then(JSON.parse)
    .catch(() => ({}));
`;
}

/** The events that are not about a tool's result. */
export function passedOn(event: string, payload: unknown): Happening | undefined {
  const shape = { source: text, prompt: text, command: text, mayAsk: flag, reason: text };
  const { source = "startup", prompt, command, mayAsk = false, reason = "" } = fieldsOf(payload, shape);
  switch (event) {
    case "start":
      return { kind: "start", source };
    case "prompt":
      return promptEvent(prompt);
    case "before-command":
      return beforeCommandEvent(command);
    case "compaction":
      return { kind: "compaction" };
    case "stop":
      return { kind: "stop", mayAsk };
    case "end":
      return { kind: "end", reason };
    default:
      return undefined;
  }
}
