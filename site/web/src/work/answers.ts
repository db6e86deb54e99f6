import type { Cell } from "../cell/cell";

/** Saves and restores that the cell's exercise is solved. */
export function attachSolved(cell: Cell): void {
  const { root, work } = cell;
  const exercise = root.closest("[data-exercise]");
  if (!exercise) return;
  exercise.addEventListener("mazebook:solved", () => {
    // A link's code in a used cell earns as little as one in this cell.
    if (work.visiting || !cell.visiting)
      work.earn((record) => ({ ...record, solved: record.solved ?? Date.now() }));
  });
  const show = (): void => void exercise.toggleAttribute("data-solved", work.slot.get().solved !== undefined);
  work.on("change", show);
  show();
}
