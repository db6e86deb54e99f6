import type { LineMark } from "../editor/editor";
import type { Cell } from "./cell";

/** The errors that a cell's outcome places in target, which is the cell itself or one that it uses. */
function errorsIn(target: Cell, cell: Cell): LineMark[] {
  const { outcome } = cell;
  if (!outcome || cell.stale) return [];
  // A failure that the lesson stages further down should not blame a cell that the reader meets first.
  if (outcome.origin === "stored" && target !== cell) return [];
  const kind = outcome.result.status === "ok" ? "warning" : "error";
  return outcome.result.diagnostics
    .filter((diagnostic) => diagnostic.line > 0 && cell.cellNamed(diagnostic.cell) === target)
    .map(({ line, message }) => ({ line, kind, title: message }));
}

/** Marks each error at its line, for as long as the outcome is not stale. */
export function attachMarks(cells: readonly Cell[]): void {
  for (const cell of cells) {
    const mark = (): void => {
      for (const target of [cell, ...cell.uses]) target.setMarks(`errors:${cell.id}`, errorsIn(target, cell));
    };
    cell.on("outcome", mark);
    mark();
  }
}
