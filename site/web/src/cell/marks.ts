import type { LineMark } from "../editor/editor";
import type { Cell } from "./cell";

/** The errors of a cell's outcome, by the cell that has their line: itself or one that it uses. */
function errorsOf(cell: Cell): Map<Cell, LineMark[]> {
  const errors = new Map<Cell, LineMark[]>();
  const { outcome } = cell;
  if (!outcome || cell.stale) return errors;
  const kind = outcome.result.status === "ok" ? "warning" : "error";
  for (const { cell: id, line, message } of outcome.result.diagnostics) {
    const target = cell.cellNamed(id);
    // A failure that the lesson stages further down should not blame a cell that the reader meets first.
    if (line <= 0 || (outcome.origin === "stored" && target !== cell)) continue;
    errors.set(target, [...(errors.get(target) ?? []), { line, kind, title: message }]);
  }
  return errors;
}

/** Marks each error at its line, for as long as the outcome is not stale. */
export function attachMarks(cell: Cell): void {
  let marked: Cell[] = [];
  const mark = (errors: Map<Cell, LineMark[]>): void => {
    for (const target of new Set([...marked, ...errors.keys()]))
      target.setMarks(`errors:${cell.id}`, errors.get(target) ?? []);
    marked = [...errors.keys()];
  };
  cell.on("outcome", () => mark(errorsOf(cell)));
  cell.on("dispose", () => mark(new Map()));
  mark(errorsOf(cell));
}
