import { settings } from "./settings";

/** Without data-theme, the style sheet follows the system. */
export function applyTheme(): void {
  const { theme } = settings.current;
  if (theme === "light" || theme === "dark") document.documentElement.dataset.theme = theme;
  else delete document.documentElement.dataset.theme;
}
