import { parseJsonOrUndefined } from "../platform/json.ts";
import { LIMITS } from "../store/limits.ts";

/** How long a host may stay silent before the payload is whole. */
const PATIENCE = 1000;

/** The JSON on stdin, as soon as it is whole: some hosts never close the stream. */
export function readPayload(): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    // Decoding drops a byte-order mark.
    const parsed = (): unknown => parseJsonOrUndefined(new TextDecoder().decode(Buffer.concat(chunks)));
    const giveUp = (): void => {
      const fault = size > LIMITS.hookInputBytes ? "over the limit of 16 MiB" : "not JSON";
      reject(new Error(`stdin was ${size === 0 ? "empty" : fault}`));
    };
    const timer = setTimeout(giveUp, PATIENCE);
    process.stdin.on("error", reject).on("end", giveUp);
    process.stdin.on("data", (chunk: Buffer) => {
      timer.refresh();
      size += chunk.length;
      // The rest is still read, so that the host's write does not fail.
      if (size > LIMITS.hookInputBytes) return;
      chunks.push(chunk);
      const payload = /[}\]]\s*$/.test(chunk.subarray(-64).toString("latin1")) ? parsed() : undefined;
      if (payload !== undefined) resolve(payload);
    });
  });
}
