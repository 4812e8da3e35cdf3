import { usageError } from "../../platform/errors.ts";

/** bin/logbook.js hands `hook` to the hook bundle, so only a call with another flag before it comes here. */
export function run(): void {
  throw usageError("bad-usage", "`hook` takes no flag before it but -C.", "Run `logbook hook <agent> <event>`.");
}
