// node:crypto is asked for on first use, because most hook runs never need it.

export function sha256(data: string | Uint8Array): string {
  return process.getBuiltinModule("node:crypto").hash("sha256", data, "hex");
}

export function randomHex(digits: number): string {
  return process.getBuiltinModule("node:crypto").randomBytes(digits).toString("hex").slice(0, digits);
}
