// The option show=table or show=chart, which draws the columns that a cell prints.
import type { Cell } from "../cell/cell";
import { element, find } from "../lib/dom";
import { chartOf, columnsOf } from "../model/columns";
import { drawChart } from "./chart";
import { drawTable } from "./table";
import { t } from "./words";

const ways = ["", "table", "chart"] as const;

/** Returns undefined where stdout is to be shown as it was printed. */
export function drawShown(show: string, stdout: string): HTMLElement[] | undefined {
  if ((show !== "table" && show !== "chart") || stdout === "") return undefined;
  const note = (key: "noColumns" | "noNumbers"): HTMLElement => element("p", { class: "value-note" }, t(key));
  const text = (printed: string): HTMLElement[] =>
    printed.trim() === "" ? [] : [element("pre", { class: "stdout", tabindex: "0" }, printed)];
  const columns = columnsOf(stdout);
  if (!columns) return [...text(stdout), note("noColumns")];
  const table = drawTable(columns);
  if (show === "table") return [...table, ...text(columns.rest)];
  const chart = chartOf(columns);
  if (!chart) return [...table, note("noNumbers"), ...text(columns.rest)];
  const numbers = element(
    "details",
    { class: "chart-numbers" },
    element("summary", {}, t("numbers")),
    ...table,
  );
  return [...drawChart(chart), numbers, ...text(columns.rest)];
}

/** Lets the reader choose where a lesson draws the output, and in a cell of their own that has printed columns. */
export function attachShowChoice(cell: Cell): void {
  if (cell.spec.source !== "" && !cell.spec.show) return;
  const options = ways.map((way) => new Option(t(way || "text"), way));
  const choice = element("select", { "data-role": "show", "aria-label": t("showAs") }, ...options);
  find(cell.root, ".cell-output .pane-name").after(choice);
  choice.addEventListener("change", () => cell.work.setOptions({ show: choice.value }));
  const follow = (): void => {
    const { show } = cell.options;
    choice.value = show;
    choice.hidden = show === "" && (columnsOf(cell.outcome?.result.stdout ?? "")?.names.length ?? 0) < 2;
  };
  cell.on("outcome", follow);
  cell.on("options", follow);
  follow();
}
