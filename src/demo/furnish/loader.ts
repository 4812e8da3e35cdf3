// One file that has every kind of reason: a commit's message, a decision record, a note that holds and one that is stale.
import type { Cast } from "../cast.ts";
import { note } from "./project.ts";

const LOADER = "loader/fetch_orders.py";

const FIRST = `"""Copies the shop's orders into the warehouse."""

import time
from datetime import timedelta


def orders_since(shop, last_run):
    start = last_run
    page = fetch(shop, updated_after=start, limit=100)
    while page.orders:
        yield from page.orders
        page = fetch(shop, cursor=page.next)


def fetch(shop, **query):
    for attempt in range(3):
        reply = shop.get("/orders", query)
        log_request(reply, attempt)
        if reply.status != 429:
            return reply.page()
        time.sleep(60)
    raise TooManyRequests(query)


def load(shop, warehouse):
    last_run = warehouse.last_run("orders")
    for order in orders_since(shop, last_run):
        row = order.as_row()
        row.pop("card_holder", None)  # ADR-1
        warehouse.merge("shop.orders", row, key="id")
    warehouse.mark_run("orders")
`;

const RECORD = `# 1. Keep card holders out of the warehouse

## Status

Accepted

## Context

Every analyst can read the raw tables, so a name there would put them all in the audit.

## Decision

\`${LOADER}\` drops the card holder's name before a row is written.
`;

const OVERLAP = `Start each run ten minutes early

The shop stamps an order before it commits it, so a run that starts where the last one ended misses some.`;

export function writeLoader({ ana }: Cast): void {
  ana.commit("Add the loader", { [LOADER]: FIRST, "docs/adr/0001-no-card-holders.md": RECORD });
  const second = FIRST.replace("start = last_run", "start = last_run - timedelta(minutes=10)");
  ana.commit(OVERLAP, { [LOADER]: second });
  const ids = [
    note(ana, {
      summary: "Wait a full minute after a 429",
      why: "The shop counts refused requests too, so a quick retry only extends the ban",
      paths: [`${LOADER}:19-21`],
    }),
    note(ana, {
      summary: "Three attempts are enough",
      why: "A fourth would outlast the scheduler's five minutes",
      paths: [`${LOADER}:16`],
    }),
  ];
  ana.commit("Try five times", { [LOADER]: second.replace("range(3)", "range(5)") });
  ana.git("push", "--quiet", "origin", "main");
  ana.quietly(["publish", ...ids, "--yes", "--push"]);
}
