// A value, or printed columns, as a table.
import type { CellValue, ValueTable } from "../engine/wire";
import { element } from "../lib/dom";
import { type Columns, numberOf } from "../model/columns";
import { t } from "./words";

const mostRows = 200;

interface Sheet {
  kind: string;
  label: string;
  names: string[];
  /** With `headed`, each row starts with its own heading. */
  rows: string[][];
  headed: boolean;
  /** Says what was left out. */
  cut: string[];
}

function drawSheet({ kind, label, names, rows, headed, cut }: Sheet): HTMLElement[] {
  const aligned = names.map(
    (_, i): Record<string, string> =>
      rows.every((row) => numberOf(row[i] ?? "0") !== undefined) ? { class: "number" } : {},
  );
  const head = names.map((name, i) =>
    name === "" ? element("td") : element("th", { scope: "col", ...aligned[i] }, name),
  );
  const body = rows.map((row) =>
    element(
      "tr",
      {},
      ...row.map((text, i) =>
        headed && i === 0
          ? element("th", { scope: "row", ...aligned[i] }, text)
          : element("td", { ...aligned[i] }, text),
      ),
    ),
  );
  const table = element(
    "table",
    { "data-kind": kind },
    element("thead", {}, element("tr", {}, ...head)),
    element("tbody", {}, ...body),
  );
  const box = element(
    "div",
    { class: "value-sheet", tabindex: "0", role: "group", "aria-label": label },
    table,
  );
  return cut.length > 0 ? [box, element("p", { class: "value-note" }, cut.join(" · "))] : [box];
}

function counted(key: "someRows" | "someColumns", shown: number, all: number): string[] {
  return shown < all ? [t(key, { shown, all: all.toLocaleString("en") })] : [];
}

function sheetOf({ kind, columns = [], rows, height, width }: ValueTable, label: string): Sheet {
  const shown = kind === "grid" ? Math.max(...rows.map((row) => row.length)) : columns.length;
  const cut = [...counted("someRows", rows.length, height), ...counted("someColumns", shown, width)];
  if (kind === "map") {
    const names = columns.map((name, i) => name || t(i === 0 ? "key" : "value"));
    return { kind, label, cut, headed: true, names, rows };
  }
  const names = kind === "grid" ? Array.from({ length: shown }, (_, i) => String(i)) : columns;
  const numbered = rows.map((row, i) => [String(i), ...row]);
  return { kind, label, cut, headed: true, names: ["", ...names], rows: numbered };
}

export function drawValue({ type, text, table }: CellValue): HTMLElement {
  const size = table?.kind === "grid" ? ` · ${table.height} × ${table.width}` : "";
  return element(
    "div",
    { class: "value", "data-role": "value" },
    element("code", { class: "value-type" }, type + size),
    ...(table && table.width > 0
      ? drawSheet(sheetOf(table, type))
      : [element("pre", { tabindex: "0" }, text)]),
  );
}

export function drawTable({ names, rows }: Columns): HTMLElement[] {
  const cut = counted("someRows", mostRows, rows.length);
  return drawSheet({
    kind: "printed",
    label: t("table"),
    names,
    rows: rows.slice(0, mostRows),
    headed: false,
    cut,
  });
}
