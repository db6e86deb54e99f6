// The script of every page: it finds the cells and attaches each feature.
import { attachControls } from "./cell/controls";
import { attachEditing } from "./cell/editing";
import { attachInput } from "./cell/input";
import { attachMarks } from "./cell/marks";
import { attachMore } from "./cell/more";
import { findCells } from "./cell/notebook";
import { attachOutput } from "./cell/output";
import { attachPrinting } from "./cell/printing";
import { attachEngine, chooseEngine } from "./engine/choose";
import { attachExercises } from "./exercise/exercise";
import { attachLanguageSwitch } from "./frame/language";
import { attachOutline } from "./frame/outline";
import { attachOneFile } from "./onefile/onefile";
import { attachPredictions } from "./predict/predict";
import { attachPrintButton } from "./print/print";
import { attachSearch } from "./search/search";
import { attachSettings } from "./settings/controls";
import { attachSteps } from "./steps/steps";
import { attachWork } from "./work/work";

const cells = findCells(chooseEngine());
for (const cell of cells) {
  attachPrinting(cell);
  attachInput(cell);
  attachControls(cell);
  attachOutput(cell);
  attachOneFile(cell);
}
attachEngine(cells);
attachEditing(cells);
attachMarks(cells);
attachSteps(cells);
attachExercises(cells);
attachPredictions(cells);
attachWork(cells);
for (const cell of cells) attachMore(cell);

attachSettings();
attachOutline();
attachLanguageSwitch();
attachSearch();
attachPrintButton();
