// The cell as a component: a lesson's cells and the reader's own are brought to life here.
import { attachCall } from "../call/call";
import type { Engine } from "../engine/engine";
import { lessonWork } from "../model/work";
import { attachOneFile } from "../onefile/onefile";
import { attachSteps } from "../steps/steps";
import { attachShowChoice } from "../value/show";
import { thisPage } from "../work/catalog";
import { cellStore } from "../work/store";
import { attachVersions } from "../work/versions";
import { Cell, type CellSpec } from "./cell";
import { attachControls } from "./controls";
import { attachEditing } from "./editing";
import { attachInput } from "./input";
import { attachMarks } from "./marks";
import { attachMore } from "./more";
import { attachOutput } from "./output";
import { attachPrinting } from "./printing";

/** Attaches all that every cell has to its markup. `cell.dispose()` takes it off again. */
export function mountCell(cell: Cell): void {
  attachPrinting(cell);
  attachInput(cell);
  attachControls(cell);
  attachOutput(cell);
  attachShowChoice(cell);
  attachCall(cell);
  attachOneFile(cell);
  attachEditing(cell);
  attachMarks(cell);
  attachSteps(cell);
  attachVersions(cell.work, cell.root);
  attachMore(cell);
}

/** Makes a Cell of each cell that the builder wrote in the page, in reading order. */
export function findCells(engine: Engine): Cell[] {
  const cells = new Map<string, Cell>();
  for (const root of document.querySelectorAll<HTMLElement>("[data-cell]")) {
    const spec: CellSpec = JSON.parse(root.dataset.spec ?? "");
    const uses = spec.uses.flatMap((id) => cells.get(id) ?? []);
    const cell = new Cell(root, spec, lessonWork(cellStore, [thisPage, spec.id], spec), uses, engine);
    for (const used of uses) used.on("source", () => cell.refresh());
    cells.set(spec.id, cell);
  }
  return [...cells.values()];
}
