// Tokens are put together at run time, so that no scanner takes this repository for a leak.
import { createHash } from "node:crypto";

export const ALPHANUMERIC = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/** The same characters for the same seed. */
export function randomText(length: number, seed: string | number = 0, alphabet = ALPHANUMERIC) {
  const bytes = createHash("shake256", { outputLength: length }).update(`${seed}:${length}`).digest();
  return [...bytes].map((byte) => alphabet[byte % alphabet.length]).join("");
}

export const githubToken = (seed = 0) => ["ghp", randomText(36, seed)].join("_");

export const connectionString = (password: string) => ["postgres://app", `${password}@db.internal:5432/prod`].join(":");
