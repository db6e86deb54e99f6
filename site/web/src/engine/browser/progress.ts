import type { Cell } from "../../cell/cell";
import { element } from "../../lib/dom";
import { t } from "../words";
import { loader } from "./load";

/** Starts loading the engine when the reader first touches a cell, and shows how far it has come. */
export function attachLoading(cells: readonly Cell[]): void {
  const bar = element("progress", { "aria-hidden": "true" });
  const words = element("span", { role: "status" });
  const banner = element(
    "div",
    { class: "engine-loading", "data-role": "engine-loading", hidden: "" },
    words,
    bar,
  );
  document.querySelector("main")?.append(banner);
  loader.on("progress", (share) => {
    const wasHidden = banner.hidden;
    banner.hidden = share === undefined;
    if (wasHidden) words.textContent = t("loading");
    bar.value = share ?? 0;
  });

  const touched = new AbortController();
  const load = (): void => {
    touched.abort();
    loader.load().catch(() => {}); // a run tries again, and says what went wrong
  };
  for (const { root } of cells) {
    for (const type of ["focusin", "click"]) root.addEventListener(type, load, { signal: touched.signal });
  }
}
