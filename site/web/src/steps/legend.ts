import { element } from "../lib/dom";
import { t } from "./names";
import { Op, type Walk } from "./walk";

/** Says what the signs on a walk's board mean. */
export function legend({ search }: Walk, withDifferences = false): HTMLElement {
  const shown = {
    start: search.starts.length > 0,
    goal: search.goals.length > 0,
    current: true,
    frontier: search.frontier !== "none",
    route: search.kind !== "line",
    distance: search.marks === "distance",
    label: search.marks === "label",
    position: search.kind === "line",
    visited: search.marks === "visited",
    broken: search.events.some(([, op, row, col]) => op === Op.mark && search.cells[row]?.[col] === "#"),
    differs: withDifferences,
  };
  const signs = (Object.keys(shown) as (keyof typeof shown)[]).filter((sign) => shown[sign]);
  const items = signs.map((sign) => element("li", { "data-sign": sign }, t(`sign.${sign}`)));
  return element("ul", { class: "steps-legend", "aria-hidden": "true" }, ...items);
}
