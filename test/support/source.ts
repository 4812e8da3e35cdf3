/** A file of distinct lines, `name_1` to `name_<count>`, with `changes` made by line number. Null removes a line. */
export function source(name: string, count: number, changes: Record<number, string | null> = {}) {
  const lines = Array.from({ length: count }, (_, at) =>
    at + 1 in changes ? changes[at + 1] : `${name}_${at + 1} = step(${at + 1})`,
  );
  return `${lines.filter((line) => line !== null).join("\n")}\n`;
}
