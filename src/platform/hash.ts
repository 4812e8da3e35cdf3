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
