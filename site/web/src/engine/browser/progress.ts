import { element } from "../../lib/dom";
import { t } from "../words";
import { warmAssist } from "./assist";
import { loader } from "./load";

/** How long the page has the network and the processor to itself. */
const quietMillis = 1000;

function savesData(): boolean {
  const { connection } = navigator as { connection?: { saveData?: boolean } };
  return connection?.saveData === true || matchMedia("(prefers-reduced-data: reduce)").matches;
}

/** Gets the engine ready while the reader reads. A tab that is not in sight waits until it is. */
function loadAhead(): void {
  if (document.hidden) document.addEventListener("visibilitychange", loadAhead, { once: true });
  else if (!savesData()) loader.load().catch(() => {}); // a run tries again, and says what went wrong
}

/** Loads the engine ahead or at the first touch of a cell, and from that touch shows how far it has come. */
export function attachLoading(): void {
  const bar = element("progress", { "aria-hidden": "true" });
  const words = element("span", { role: "status" });
  const banner = element(
    "div",
    { class: "engine-loading", "data-role": "engine-loading", hidden: "" },
    words,
    bar,
  );
  document.querySelector("main")?.append(banner);
  const touched = new AbortController();
  let share: number | undefined;
  const show = (): void => {
    const wasHidden = banner.hidden;
    banner.hidden = share === undefined || !touched.signal.aborted;
    if (wasHidden && !banner.hidden) words.textContent = t("loading");
    bar.value = share ?? 0;
  };
  loader.on("progress", (loaded) => {
    share = loaded;
    show();
  });

  const inCell = ({ target }: Event, part: string): boolean =>
    target instanceof Element && target.closest(`[data-cell] ${part}`) !== null;
  const touch = (event: Event): void => {
    if (!inCell(event, "")) return;
    touched.abort();
    show();
    loader.load().catch(() => {});
  };
  for (const type of ["focusin", "click"])
    addEventListener(type, touch, { capture: true, signal: touched.signal });
  addEventListener("focusin", (event) => inCell(event, ".cm-content") && warmAssist());
  const later = (): void => void setTimeout(loadAhead, quietMillis);
  if (document.readyState === "complete") later();
  else addEventListener("load", later);
}
