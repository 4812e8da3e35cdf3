// A quick way to rule a text out, before the slow work of making its terms.

/** In lower case and without accents, as terms are. */
export function folded(text: string): string {
  if (!/[\u0080-\uFFFF]/.test(text)) return text.toLowerCase();
  const unaccented = text.normalize("NFKD").replace(/[\u0300-\u036F]/g, "");
  return unaccented.normalize("NFC").toLowerCase().replaceAll("ß", "ss");
}

/** What every word with this stem starts with, once it is folded. Stemming may change the letters at the cut. */
export function rootOf(stem: string): string {
  return stem.length > 2 ? stem.replace(/(?<=b)le?$|[ei]$/, "") : stem;
}
