// Runs before the first paint, so that neither the theme nor the controls flash.
import { applyTheme } from "./settings/theme";

applyTheme();
document.documentElement.classList.add("scripted");
