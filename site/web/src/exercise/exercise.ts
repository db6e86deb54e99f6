import type { Cell } from "../cell/cell";
import type { BookProblem, JudgeResult, Pair } from "../engine/judge";
import { element, find } from "../lib/dom";
import type { Accepted, Attempt } from "../model/records";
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

/** Tells the page of an attempt. A fault of the problem's or of the engine's is not one. */
function announce(root: HTMLElement, cell: Cell, program: Accepted, result: JudgeResult): void {
  const { verdict, counterexample, hint } = result;
  if (verdict === "problem_error" || verdict === "unsupported") return;
  const accepted = verdict === "accepted";
  const detail: Attempt = { program, accepted, counterexample: counterexample?.stdin, hint };
  root.dispatchEvent(new CustomEvent("mazebook:attempt", { detail }));
  if (accepted)
    root.dispatchEvent(new CustomEvent("mazebook:solved", { bubbles: true, detail: { id: cell.id } }));
}

function attachSubmit(root: HTMLElement, cell: Cell, { answers, book }: ExerciseSpec): void {
  const prepare = (): Submission => {
    const submitted = cell.request();
    const { stdin, shape: _shape, ...program } = submitted;
    const { problem } = cell.spec;
    const uses = cell.uses.flatMap(({ id, source, spec }) =>
      source === spec.source ? [] : [{ id, source }],
    );
    return {
      finish: (result) =>
        announce(root, cell, { source: program.source, ...(uses.length > 0 && { uses }) }, result),
      judge: (advance, signal) =>
        problem
          ? cell.engine.judge({ ...program, problem, ...(book && { book }) }, advance, signal)
          : judgeByAnswers(cell, answers, advance, signal),
      isCurrent: () => sameProgram(submitted, { ...cell.request(), stdin }),
    };
  };
  find(cell.root, '[data-action="run"]').after(submitButton(cell, prepare));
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
