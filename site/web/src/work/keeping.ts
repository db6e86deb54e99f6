import { actionButton } from "../lib/dialog";
import { element } from "../lib/dom";
import { exportWork } from "./file";
import { t } from "./parts";
import { cellStore, shelf } from "./store";

/** Safari, and every browser on an iPhone, deletes a site's storage after seven days without a visit. */
const isWebKit = navigator.vendor === "Apple Computer, Inc.";

/** Once there is work to lose, asks the browser to keep it, and says so where it may not. */
export function attachKeeping(): void {
  let asked = false;
  const ask = (): void => {
    if (asked || cellStore.places().length + shelf.places().length === 0) return;
    asked = true;
    // Firefox would interrupt the reader's typing with a question.
    if (!navigator.userAgent.includes("Firefox/")) navigator.storage?.persist?.().catch(() => {});
    if (!isWebKit) return;
    const advice = [element("span", {}, t("sevenDays")), actionButton("export", t("export"), exportWork)];
    document
      .querySelector("main")
      ?.append(
        element("div", { class: "work-note work-orphans work-row", "data-role": "keeping" }, ...advice),
      );
  };
  for (const store of [cellStore, shelf]) store.on("change", ask);
  ask();
}
