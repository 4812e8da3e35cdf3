// The routes: one page for every view, its three files, and the answers that it asks for. A review adds its own.
import fs from "node:fs";
import { join } from "node:path";
import { Hono } from "hono";
import { html } from "hono/html";
import type { ChangeWatch } from "../api/recall/browse/change-watch.ts";
import type { Review } from "../api/recall/browse/review.ts";
import { asLogbookError, EXIT, LogbookError } from "../platform/errors.ts";
import { parseJsonOrUndefined } from "../platform/json.ts";
import { guard } from "./guard.ts";
import { ACTIONS, REVIEW_ANSWERS } from "./review-routes.ts";
import { ANSWERS, type Query } from "./routes.ts";

const FILES = { "page.js": "text/javascript", "page.css": "text/css", "icon.svg": "image/svg+xml" };

interface Served {
  readonly watch: ChangeWatch;
  /** Without one, nothing can be written. */
  readonly review: Review | undefined;
}

/** `assets` is the folder of the built page. */
export function createApp({ watch, review }: Served, assets: string, token: string, port: number): Hono {
  const app = new Hono().use(guard(token, port, review !== undefined));
  const base = `/${token}`;
  for (const [name, type] of Object.entries(FILES)) {
    // Read now, so that an upgrade cannot pair a new page with this server.
    const text = fs.readFileSync(join(assets, name), "utf8");
    app.get(`${base}/${name}`, (context) => context.body(text, 200, { "Content-Type": `${type}; charset=utf-8` }));
  }
  const offer = (name: string, answer: (query: Query) => object): void => {
    app.get(`${base}/api/${name}`, async (context) => {
      const given = Object.entries(context.req.query()).filter(([, value]) => value !== "");
      return context.json(await answer(Object.fromEntries(given)));
    });
  };
  for (const [name, answer] of Object.entries(ANSWERS)) offer(name, (query) => answer(watch, query));
  if (review) {
    for (const [name, answer] of Object.entries(REVIEW_ANSWERS)) offer(name, (query) => answer(review, query));
    for (const [name, act] of Object.entries(ACTIONS)) {
      app.post(`${base}/api/${name}`, async (context) => {
        const result: object = await act(review, parseJsonOrUndefined(await context.req.text()));
        return context.json(result);
      });
    }
  }
  app.get(`${base}/api/*`, (context) => context.notFound());
  app.get(`${base}/*`, (context) =>
    context.html(html`<!doctype html>
<html lang="en" data-command="${review ? "review" : "serve"}" data-versions="${JSON.stringify(watch.versions())}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Logbook</title>
<link rel="icon" href="${base}/icon.svg">
<link rel="stylesheet" href="${base}/page.css">
<script defer src="${base}/page.js"></script>
<body><noscript>The viewer needs JavaScript. In a terminal, try <code>logbook list</code>.</noscript></body>
</html>`),
  );
  return app.onError((error, context) => {
    const { code, message, hint, exit } = asLogbookError(error);
    const status = exit === EXIT.noMatch ? 404 : error instanceof LogbookError ? 400 : 500;
    return context.json({ error: { code, message, hint } }, status);
  });
}
