import { find } from "../lib/dom";
import { settings } from "./settings";
import { applyTheme } from "./theme";

export function attachSettings(): void {
  const systemDark = matchMedia("(prefers-color-scheme: dark)");
  const toggle = find(document, '[data-action="theme"]');
  const plain = document.querySelector<HTMLInputElement>('[data-setting="plain-editor"]');
  const system = (): string => (systemDark.matches ? "dark" : "light");
  const isDark = (): boolean => (settings.current.theme ?? system()) === "dark";

  const show = (): void => {
    applyTheme();
    toggle.setAttribute("aria-pressed", String(isDark()));
    if (plain) plain.checked = settings.current.plainEditor === true;
  };
  toggle.addEventListener("click", () => {
    const theme = isDark() ? "light" : "dark";
    // Choosing the system's own theme goes back to following the system.
    settings.set({ theme: theme === system() ? undefined : theme });
  });
  plain?.addEventListener("change", () => settings.set({ plainEditor: plain.checked }));
  systemDark.addEventListener("change", show);
  settings.on("change", show);
  show();
}
