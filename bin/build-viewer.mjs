import { join } from "node:path";
import { build } from "esbuild";

/** The builds of the page that `logbook serve` shows. `common` holds the options that all bundles share. */
export function buildViewer(common, dist) {
  const page = "src/viewer/page";
  return [
    build({
      ...common,
      platform: "browser",
      target: ["chrome123", "firefox120", "safari17.5"],
      minify: true,
      entryPoints: [
        { in: `${page}/main.tsx`, out: "page" },
        { in: `${page}/styles/all.css`, out: "page" },
        { in: `${page}/icon.svg`, out: "icon" },
      ],
      loader: { ".svg": "copy" },
      outdir: join(dist, "viewer"),
    }),
  ];
}
