import type { Cell } from "../cell/cell";
import { attachSharing } from "../share/share";
import { attachVisit } from "../share/visit";
import { attachSolved } from "./answers";
import { openWorkDialog } from "./dialog";
import { attachKeeping } from "./keeping";
import { attachOrphans } from "./orphans";
import { attachReading } from "./reading";
import { attachWarning } from "./warning";

/** What the page as a whole does with the reader's work: where they are, links, warnings and the export. */
export function attachWork(cells: readonly Cell[]): void {
  attachWarning();
  attachKeeping();
  for (const cell of cells) {
    attachSolved(cell);
    attachSharing(cell);
  }
  attachVisit(cells);
  attachOrphans();
  attachReading();
  for (const button of document.querySelectorAll('[data-action="work"]'))
    button.addEventListener("click", openWorkDialog);
}
