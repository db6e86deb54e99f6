import type { Cell } from "../cell/cell";
import type { RunRequest } from "../engine/engine";
import type { BookProblem, JudgeProgress, JudgeResult, Pair } from "../engine/judge";
import { element, find } from "../lib/dom";
import { sameProgram } from "../model/stale";
import { attachSampleCheck, judgeByAnswers } from "./answers";
import { VerdictView } from "./verdict";
import { t } from "./words";

/** An exercise as the lesson has it: the builder writes this in data-checks. */
interface ExerciseSpec {
  /** The right output for those of the cell's inputs that have one. */
  answers: Pair[];
  book?: BookProblem;
}

function attachSubmit(root: HTMLElement, cell: Cell, { answers, book }: ExerciseSpec): void {
  let judging: AbortController | undefined;
  let submitted: RunRequest | undefined;
  const stop = (): void => {
    judging?.abort();
    view.clear();
  };
  const view = new VerdictView(cell, stop);

  const judge = ({ source, uses, lang }: RunRequest, signal: AbortSignal): Promise<JudgeResult> => {
    const advance = (progress: JudgeProgress): void => {
      if (!signal.aborted) view.advance(progress);
    };
    const { problem } = cell.spec;
    return problem
      ? cell.engine.judge({ problem, source, uses, lang, ...(book && { book }) }, advance, signal)
      : judgeByAnswers(cell, answers, advance, signal);
  };

  const submit = async (): Promise<void> => {
    judging?.abort();
    judging = new AbortController();
    const { signal } = judging;
    submitted = cell.request();
    cell.notify("");
    view.start();
    try {
      const result = await judge(submitted, signal);
      if (signal.aborted) return;
      view.finish(result);
      if (result.verdict !== "accepted") return;
      root.dispatchEvent(new CustomEvent("mazebook:solved", { bubbles: true, detail: { id: cell.id } }));
    } catch (error) {
      if (signal.aborted) return;
      view.clear();
      cell.report(error);
    }
  };

  const button = element("button", { type: "button", "data-action": "submit" }, t("submit"));
  button.addEventListener("click", () => void submit());
  find(cell.root, '[data-action="run"]').after(button);
  cell.on("program", () => {
    if (submitted) view.setStale(!sameProgram(submitted, { ...cell.request(), stdin: submitted.stdin }));
  });
  // A verdict that is on its way is about the code that left, which may be a link's.
  cell.on("swap", stop);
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
