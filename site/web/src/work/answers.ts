import type { Cell } from "../cell/cell";
import { type Attempt, withAttempt } from "../model/records";

/** Saves the attempts at the cell's exercise, and shows that it is solved. */
export function attachSolved(cell: Cell): void {
  const { root, work } = cell;
  const exercise = root.closest("[data-exercise]");
  if (!exercise) return;
  exercise.addEventListener("mazebook:attempt", (event) => {
    const { detail } = event as CustomEvent<Attempt>;
    // A link's code in a used cell earns as little as one in this cell.
    if (work.visiting || !cell.visiting) work.earn((record) => withAttempt(record, detail, Date.now()));
  });
  const show = (): void => void exercise.toggleAttribute("data-solved", work.slot.get().solved !== undefined);
  work.on("change", show);
  show();
}
