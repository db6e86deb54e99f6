import type { Cell } from "../cell/cell";
import type { JudgeProgress, JudgeResult } from "../engine/judge";
import { element } from "../lib/dom";
import { VerdictView } from "./verdict";
import { t } from "./words";

/** One press of Submit. */
export interface Submission {
  judge(advance: (progress: JudgeProgress) => void, signal: AbortSignal): Promise<JudgeResult>;
  /** Whether what was judged is still what the reader has. */
  isCurrent(): boolean;
  /** Is given the result, unless the judging was stopped. */
  finish?(result: JudgeResult): void;
  /** The shape of a counterexample, if it is not the cell's. */
  shape?: string | undefined;
  /** Why a made input may not be one of the problem's. */
  doubt?: string | undefined;
}

/** Makes a cell's Submit button. `prepare` may throw its reason for not judging. */
export function submitButton(cell: Cell, prepare: () => Submission | Promise<Submission>): HTMLElement {
  let judging: AbortController | undefined;
  let submitted: Submission | undefined;
  const stop = (): void => {
    judging?.abort();
    view.clear();
  };
  const view = new VerdictView(cell, stop);

  const submit = async (): Promise<void> => {
    judging?.abort();
    judging = new AbortController();
    const { signal } = judging;
    cell.notify("");
    view.start();
    try {
      const submission = await prepare();
      signal.throwIfAborted();
      submitted = submission;
      const result = await submission.judge((progress) => signal.aborted || view.advance(progress), signal);
      if (signal.aborted) return;
      view.finish(result, submission);
      submission.finish?.(result);
    } catch (error) {
      if (signal.aborted) return;
      view.clear();
      cell.report(error);
    }
  };

  const button = element("button", { type: "button", "data-action": "submit" }, t("submit"));
  button.addEventListener("click", () => void submit());
  cell.on("program", () => submitted && view.setStale(!submitted.isCurrent()));
  // A verdict that is on its way is about the code that left, which may be a link's.
  cell.on("swap", stop);
  cell.on("dispose", stop);
  return button;
}
