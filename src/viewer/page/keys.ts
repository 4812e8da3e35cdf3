// `/` searches, digits switch views, j and k move through a list, h and l between lists, and Escape leaves a field.
// A button's `data-key` presses it.

function all(selector: string, within: Element | Document = document): HTMLElement[] {
  return [...within.querySelectorAll<HTMLElement>(selector)];
}

function focusOn(item: HTMLElement | undefined): void {
  item?.focus({ preventScroll: true });
  item?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function firstInView(items: readonly HTMLElement[]): HTMLElement | undefined {
  return items.find((item) => item.getBoundingClientRect().top > 0) ?? items.at(-1);
}

/** The list that has the focus, or else the view's chief one. */
function paneAtHand(): HTMLElement | undefined {
  return all("[data-pane]:focus-within")[0] ?? all("[data-pane=chief]")[0];
}

function moveFocus(step: 1 | -1): void {
  const items = all("main [data-item]", paneAtHand());
  const at = items.findLastIndex((item) => item.matches(":focus-within"));
  focusOn(at < 0 ? firstInView(items) : items[at + step]);
}

function changePane(step: 1 | -1): void {
  const [panes, here] = [all("[data-pane]"), paneAtHand()];
  const pane = here && (panes[panes.indexOf(here) + step] ?? here);
  if (pane) focusOn(all("[data-item][aria-current=true]", pane)[0] ?? firstInView(all("[data-item]", pane)));
}

/** Of the item that has the focus, or of the view itself. */
function buttonFor(key: string): HTMLElement | undefined {
  return all("button[data-key]").find(
    (button) => button.dataset.key === key && (button.closest("[data-item]")?.matches(":focus-within") ?? true),
  );
}

function actionOf({ key, target, repeat }: KeyboardEvent): (() => void) | undefined {
  if (document.querySelector("dialog[open]")) return undefined;
  if (target instanceof HTMLElement && target.matches("input:not([type=checkbox]), textarea, select")) {
    const card = target.closest<HTMLElement>("article[data-item]");
    if (key === "Escape") return () => (card ? card.focus() : target.blur());
    return target.id === "search" && (key === "ArrowDown" || key === "Enter") ? () => moveFocus(1) : undefined;
  }
  if (key === "/") return () => document.querySelector<HTMLInputElement>("#search")?.select();
  if (key === "j" || key === "k") return () => moveFocus(key === "j" ? 1 : -1);
  if (key === "l" || key === "h") return () => changePane(key === "l" ? 1 : -1);
  // A key that is held down must not decide for one item after another.
  const control = /^\d$/.test(key) ? all(".sidebar nav a")[Number(key) - 1] : repeat ? undefined : buttonFor(key);
  return control && (() => control.click());
}

export function listenToKeys(): void {
  addEventListener("keydown", (event) => {
    const action = event.metaKey || event.ctrlKey || event.altKey || event.isComposing ? undefined : actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
