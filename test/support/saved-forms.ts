/** A text as editors and other systems save it. Each form means what the text does. */
export function savedForms(text: string) {
  return [
    text.replaceAll("\n", "\r\n"),
    text.replaceAll("\n", "\r"),
    `\uFEFF${text}`,
    `\uFEFF\r\n${text.replaceAll("\n", "\r\n")}\r\n`,
    text.trimEnd(),
    text.replaceAll("\n", "  \n"),
    text.replaceAll("\n", "\n\n"),
  ];
}

/** What `>` writes in Windows PowerShell. */
export function asUtf16(text: string) {
  return Buffer.from(`\uFEFF${text}`, "utf16le");
}
