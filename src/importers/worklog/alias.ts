/** The key under which an imported row is found by the number that worklog gave it. */
export function worklogAlias(table: string, id: string): string {
  return `worklog:${table}#${id}`;
}
