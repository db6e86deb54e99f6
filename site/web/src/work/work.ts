import type { Cell } from "../cell/cell";
import { attachSharing } from "../share/share";
import { attachVisit } from "../share/visit";
import { attachAnswers } from "./answers";
import { openWorkDialog } from "./dialog";
import { attachOrphans } from "./orphans";
import { attachProgress } from "./progress";
import { attachReading } from "./reading";
import { SavedCell } from "./saved";
import { attachVersions } from "./versions";
import { attachWarning } from "./warning";

/** Brings back the reader's work, and saves it from now on. Attach this after all that listens to cells. */
export function attachWork(cells: readonly Cell[]): void {
  attachWarning();
  const saved = cells.map((cell) => new SavedCell(cell));
  for (const each of saved) {
    attachVersions(each);
    attachAnswers(each);
    attachSharing(each.cell);
  }
  attachVisit(saved);
  attachOrphans();
  attachReading();
  attachProgress();
  for (const button of document.querySelectorAll('[data-action="work"]'))
    button.addEventListener("click", openWorkDialog);
}
