// The system's theme, unless the other has been chosen.
const KEY = "logbook-theme";
const { dataset } = document.documentElement;

export function restoreTheme(): void {
  const chosen = localStorage.getItem(KEY);
  if (chosen) dataset.theme = chosen;
}

export function switchTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (dataset.theme ?? system) === "dark" ? "light" : "dark";
  if (next === system) {
    delete dataset.theme;
    localStorage.removeItem(KEY);
  } else {
    dataset.theme = next;
    localStorage.setItem(KEY, next);
  }
}
