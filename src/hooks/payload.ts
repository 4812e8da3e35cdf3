import fs from "node:fs";
import { LIMITS } from "../api/limits.ts";
import { sleepSync } from "../platform/clock.ts";
import { errorCode } from "../platform/errors.ts";
import { parseJsonOrUndefined } from "../platform/json.ts";

/** How long a host may stay silent before the payload is whole. */
const PATIENCE = 1000;

const STDIN = 0;

/** The JSON on stdin, as soon as it is whole: some hosts never close the stream. */
export function readPayload(): unknown {
  const fd = stdinThatNeverBlocks();
  const chunks: Buffer[] = [];
  let size = 0;
  for (let chunk = nextChunk(fd); chunk.length > 0; chunk = nextChunk(fd)) {
    size += chunk.length;
    // The rest is still read, so that the host's write does not fail.
    if (size > LIMITS.hookInputBytes) continue;
    chunks.push(Buffer.from(chunk));
    if (!/[}\]]\s*$/.test(chunk.subarray(-64).toString("latin1"))) continue;
    // Decoding drops a byte-order mark.
    const payload = parseJsonOrUndefined(new TextDecoder().decode(Buffer.concat(chunks)));
    if (payload !== undefined) return payload;
  }
  const fault = size > LIMITS.hookInputBytes ? "over the limit of 16 MiB" : "not JSON";
  throw new Error(`stdin was ${size === 0 ? "empty" : fault}`);
}

interface WithPipes {
  binding(name: "pipe_wrap"): { Pipe: new (type: number) => { open(fd: number): number } };
}

/** `process.stdin` does just this, but loads all of Node's streams first, which costs a sixth of Node's start. */
function stdinThatNeverBlocks(): number {
  try {
    new ((process as typeof process & WithPipes).binding("pipe_wrap").Pipe)(0).open(STDIN);
    return STDIN;
  } catch {
    // Node has deprecated the binding, and may remove it.
    return process.stdin.fd;
  }
}

/** Empty at the end, or after a silence. It is polled, because a turn of the event loop costs a sixth of Node's start. */
function nextChunk(fd: number): Buffer {
  const chunk = Buffer.allocUnsafe(64 * 1024);
  for (const giveUpAt = Date.now() + PATIENCE; Date.now() < giveUpAt; sleepSync(0.2)) {
    try {
      return chunk.subarray(0, fs.readSync(fd, chunk));
    } catch (error) {
      if (errorCode(error) !== "EAGAIN") throw error;
    }
  }
  return Buffer.alloc(0);
}
