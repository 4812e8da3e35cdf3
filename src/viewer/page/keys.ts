// `/` searches, digits switch views, j and k move through a list, and Escape leaves a field.

function all(selector: string): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>(selector)];
}

function moveFocus(step: 1 | -1): void {
  const items = all("main [data-item]");
  const at = items.findIndex((item) => item.matches(":focus"));
  const next = at < 0 ? items.find((item) => item.getBoundingClientRect().top > 0) : items[at + step];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function actionOf({ key, target }: KeyboardEvent): (() => void) | undefined {
  if (target instanceof HTMLElement && target.matches("input:not([type=checkbox]), textarea, select")) {
    if (key === "Escape") return () => target.blur();
    return target.id === "search" && (key === "ArrowDown" || key === "Enter") ? () => moveFocus(1) : undefined;
  }
  if (key === "/") return () => document.querySelector<HTMLInputElement>("#search")?.select();
  if (key === "j" || key === "k") return () => moveFocus(key === "j" ? 1 : -1);
  const link = /^\d$/.test(key) ? all("nav a")[Number(key) - 1] : undefined;
  return link && (() => link.click());
}

export function listenToKeys(): void {
  addEventListener("keydown", (event) => {
    const action = event.metaKey || event.ctrlKey || event.altKey || event.isComposing ? undefined : actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
