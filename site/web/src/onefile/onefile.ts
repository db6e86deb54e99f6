import type { Cell } from "../cell/cell";
import { diagnosticList } from "../cell/output";
import type { FormatResult } from "../engine/engine";
import { element, find } from "../lib/dom";
import { translator } from "../lib/translate";
import messages from "./messages.json";

const t = translator(messages);

/** Safari lets a page copy only during the click, so the clipboard is handed a promise. */
async function copy(file: Promise<FormatResult>): Promise<boolean> {
  const blob = file.then(({ source }) =>
    source ? new Blob([source], { type: "text/plain" }) : Promise.reject(),
  );
  blob.catch(() => {}); // the caller explains a failure
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return false; // as over plain HTTP, where there is no clipboard
  }
}

/** "Copy as one file": the cell and what it uses, as edited, in one main.go. */
export function attachOneFile(cell: Cell): void {
  const button = element("button", { type: "button", "data-action": "copy" }, t("copy"));
  const report = element("div", { class: "one-file", "data-role": "one-file", role: "status" });
  find(cell.root, '[data-action="input"], .cell-keys').before(button);
  find(cell.root, '[data-role="notice"]').before(report);
  const clear = (): void => report.replaceChildren();
  cell.on("program", clear);
  cell.on("request", clear);

  button.addEventListener("click", async () => {
    clear();
    cell.notify("");
    try {
      const file = cell.engine.standalone({ ...cell.request(), stdin: "" });
      const [{ source, diagnostics }, copied] = await Promise.all([file, copy(file)]);
      if (source === "") {
        report.replaceChildren(t("failed"), diagnosticList(cell, diagnostics, "compile_error"));
      } else if (copied) {
        report.replaceChildren(t("copied"));
      } else {
        const text = element(
          "textarea",
          { readonly: "", rows: "8", wrap: "off", "aria-label": "main.go" },
          source,
        );
        report.replaceChildren(t("byHand"), text);
        text.focus();
        text.select();
      }
    } catch (error) {
      cell.report(error);
    }
  });
}
