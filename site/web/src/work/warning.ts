import { actionButton } from "../lib/dialog";
import { element } from "../lib/dom";
import { exportWork } from "./file";
import { t } from "./parts";
import { cellStore, type Trouble } from "./store";

/** Says, for as long as it is so, that the reader's work is not being saved. */
export function attachWarning(): void {
  const warning = element("div", { class: "work-warning work-row", "data-role": "unsaved", role: "alert" });
  let said: Trouble | undefined;
  document.querySelector("main")?.append(warning);
  cellStore.on("change", () => {
    if (cellStore.trouble === said) return;
    said = cellStore.trouble;
    warning.replaceChildren();
    if (!said) return;
    warning.append(
      element("span", {}, `${t(said)} ${t("exportFirst")}`),
      actionButton("export", t("export"), exportWork),
      actionButton("dismiss", t("dismiss"), () => warning.replaceChildren()),
    );
  });
}
