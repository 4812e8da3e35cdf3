let loaded: typeof import("node:crypto") | undefined;

/** Asked for on first use, because most hook runs never need it. */
function crypto(): typeof import("node:crypto") {
  loaded ??= process.getBuiltinModule("node:crypto");
  return loaded;
}

export function sha256(data: string | Uint8Array): string {
  return crypto().hash("sha256", data, "hex");
}

export function randomHex(digits: number): string {
  return crypto().randomBytes(digits).toString("hex").slice(0, digits);
}

/** FNV-1a, to spread keys. Anyone can make two texts that share one. */
export function quickHash(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}

/** Tells versions of a file apart. Loading node:zlib or node:crypto for that would take a tenth of Node's start. */
export function checksum(bytes: Uint8Array): number {
  const words = new Int32Array(Math.ceil(bytes.length / 4));
  new Uint8Array(words.buffer).set(bytes);
  let hash = 0;
  // Each step can be undone, so a change within one word always shows.
  for (let at = 0; at < words.length; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ (words[at] ?? 0), 0x2c1b3c6d);
  return hash >>> 0;
}
