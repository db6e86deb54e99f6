import type { Engine } from "../engine/engine";
import { Cell, type CellSpec } from "./cell";

/** Makes a Cell of each cell in the page, in reading order. */
export function findCells(engine: Engine): Cell[] {
  const cells = new Map<string, Cell>();
  for (const root of document.querySelectorAll<HTMLElement>("[data-cell]")) {
    const spec: CellSpec = JSON.parse(root.dataset.spec ?? "");
    const uses = spec.uses.flatMap((id) => cells.get(id) ?? []);
    cells.set(spec.id, new Cell(root, spec, uses, engine));
  }
  return [...cells.values()];
}
