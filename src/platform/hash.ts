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
