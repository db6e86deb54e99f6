import type { Cell } from "../cell/cell";
import { find } from "../lib/dom";
import { t } from "./names";
import { attachRace } from "./race";
import { button } from "./transport";
import { StepView } from "./view";

const openers = new WeakMap<Cell, () => StepView>();

/** Opens a cell's step view and runs it. Given the index of a step, it stops there. */
export function watchSteps(cell: Cell, step?: number): void {
  void openers.get(cell)?.().start(step);
}

/** Gives a cell its step view, open if the lesson says `trace`. */
export function attachSteps(cell: Cell): void {
  const watch = button("watch", t("watch"), () => watchSteps(cell));
  find(cell.root, ".cell-keys").before(watch);
  let view: StepView | undefined;
  const open = (): StepView => {
    view ??= new StepView(cell, () => {
      watch.hidden = false;
      watch.focus();
    });
    view.open();
    watch.hidden = true;
    return view;
  };
  openers.set(cell, open);
  if (cell.spec.trace) open();
}

export function attachRaces(cells: readonly Cell[]): void {
  for (const figure of document.querySelectorAll<HTMLElement>("[data-race]")) attachRace(figure, cells);
}
