import { execFileSync } from "node:child_process";

/** The tests run the built command, so it must not be older than the source. */
export default function build() {
  execFileSync(process.execPath, ["bin/build.mjs"], { stdio: "inherit" });
}
