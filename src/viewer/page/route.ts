import { sharedValue } from "./shared-value.ts";

export type Params = Readonly<Record<string, string | undefined>>;

export interface Route {
  readonly view: string;
  /** A note's id, a file's path, a task's slug or a session. */
  readonly item: string;
  readonly params: Params;
}

export const BASE = `/${location.pathname.split("/")[1]}`;

function readRoute(): Route {
  const [view, encoded = ""] = location.pathname.split("/").slice(2);
  // Unlike decodeURIComponent, this takes a mistyped escape as it stands.
  const item = new URLSearchParams(`item=${encoded}`).get("item") ?? "";
  return { view: view || "history", item, params: Object.fromEntries(new URLSearchParams(location.search)) };
}

export const route = sharedValue(readRoute());

export function href(path: string, params: Params = {}): string {
  const query = new URLSearchParams(Object.entries(params).flatMap(([name, value]) => (value ? [[name, value]] : [])));
  return `${BASE}/${path}${query.size > 0 ? `?${query}` : ""}`;
}

/** `replace` is for typing, where each letter should not be a step back. `stay` keeps the scroll position. */
export function go(address: string, { replace = false, stay = false } = {}): void {
  if (replace || address === location.pathname + location.search) history.replaceState(null, "", address);
  else {
    history.replaceState({ scrollY, focus: document.activeElement?.getAttribute("href") }, "");
    history.pushState(null, "", address);
  }
  route.set(readRoute());
  if (!stay) scrollTo(0, 0);
}

export function followLinks(): void {
  history.scrollRestoration = "manual";
  addEventListener("popstate", ({ state }) => {
    route.set(readRoute());
    requestAnimationFrame(() => {
      scrollTo(0, state?.scrollY ?? 0);
      const links = [...document.querySelectorAll<HTMLElement>("main a")];
      links.find((link) => link.getAttribute("href") === state?.focus)?.focus({ preventScroll: true });
    });
  });
  addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const address = link?.getAttribute("href");
    if (!address?.startsWith(BASE) || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(address, { stay: link?.hasAttribute("data-stay") });
  });
}

export function taskAddress(slug: string): string {
  return href(`tasks/${encodeURIComponent(slug)}`);
}

/** What is no file of the work tree is shown there as a list of its notes. */
export function fileAddress(path: string, line?: number): string {
  return href(`files/${encodeURIComponent(path)}`, { line: line?.toString() });
}
