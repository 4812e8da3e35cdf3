/** The builds of the page that `logbook serve` shows. `common` holds the options that all bundles share. */
export function buildViewer(_common, _dist) {
  return [];
}
