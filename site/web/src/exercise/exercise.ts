import type { Cell } from "../cell/cell";
import type { BookProblem, Pair } from "../engine/judge";
import { element, find } from "../lib/dom";
import { sameProgram } from "../model/stale";
import { attachSampleCheck, judgeByAnswers } from "./answers";
import { type Submission, submitButton } from "./submit";
import { t } from "./words";

/** An exercise as the lesson has it: the builder writes this in data-checks. */
interface ExerciseSpec {
  /** The right output for those of the cell's inputs that have one. */
  answers: Pair[];
  book?: BookProblem;
}

function attachSubmit(root: HTMLElement, cell: Cell, { answers, book }: ExerciseSpec): void {
  const prepare = (): Submission => {
    const submitted = cell.request();
    const { stdin, shape: _shape, ...program } = submitted;
    const { problem } = cell.spec;
    return {
      judge: (advance, signal) =>
        problem
          ? cell.engine.judge({ ...program, problem, ...(book && { book }) }, advance, signal)
          : judgeByAnswers(cell, answers, advance, signal),
      isCurrent: () => sameProgram(submitted, { ...cell.request(), stdin }),
    };
  };
  const solved = (): unknown =>
    root.dispatchEvent(new CustomEvent("mazebook:solved", { bubbles: true, detail: { id: cell.id } }));
  find(cell.root, '[data-action="run"]').after(submitButton(cell, prepare, solved));
}

function attachSolution(listing: HTMLElement, cell: Cell): void {
  const use = element(
    "button",
    { type: "button", class: "outlined", "data-action": "use-solution" },
    t("useSolution"),
  );
  use.addEventListener("click", () => {
    cell.reset(); // which keeps the reader's own code within reach
    cell.work.typeSource((listing.textContent ?? "").trimEnd());
    find(cell.root, '[data-action="submit"]').focus();
  });
  listing.after(use);
}

/** Gives each exercise its Submit button, and says after a Run whether the output is right. */
export function attachExercises(cells: readonly Cell[]): void {
  for (const cell of cells) {
    const root = cell.root.closest<HTMLElement>("[data-exercise]");
    if (!root) continue;
    const spec: ExerciseSpec = JSON.parse(root.dataset.checks ?? "");
    attachSubmit(root, cell, spec);
    attachSampleCheck(cell, spec.answers);
    const solution = root.querySelector<HTMLElement>('[data-role="solution"]');
    if (solution) attachSolution(solution, cell);
  }
}
